"""Reads the sources and writes every candidate text to texts/, one file to a repository. Clones what is missing."""

import csv
import email
import io
import json
import random
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import yaml

from common import CLONES, Row, Source, ask_product, digest, sources, write_rows
from extract import is_prose, leaves, literals, sentences_of, template_paragraphs, without_markup

CODE = r"\.(py|ts|tsx|js|mjs|go|rs|java|cs|zig|rb|sh)$"
NOT_OWN = r"node_modules|vendor/|dist/|\.min\.|venv/|site-packages|migrations?/|\.d\.ts|generated"
TESTS = r"test|spec\b|fixture|mock|e2e|eval"
SCREENS = r"\.tsx$|(^|/)(ui|web|webui|frontend|components|console|dashboard|cli|tui|docs|website|scripts/ci|commands)/"
TEMPLATES = r"(?i)(mail|notif).*\.(erb|html|txt|text|hbs|twig|tsx|jsx|mako|haml|slim|md|blade\.php|mjml|tpl|jinja2?)$"
LANGUAGES = r"en|en[_-]US|(?:de|es|fr|pt|ru|ja|ko|it|nl|pl|cs|tr|vi|id|uk|sv|zh)(?:[_-](?:[A-Z]{2}|Han[st]))?"
LOCALES = rf"(^|/)({LANGUAGES})(/.*)?\.(ya?ml|php|ftl|json|po)$|\.({LANGUAGES})\.yml$"
LANGUAGE_IN_KEY = re.compile(rf"(?<=[/.])({LANGUAGES})(?=[/.]|$)")
SETBACK = re.compile(
    r"(?i)\b(fail|error|could ?n.t|could not|cannot|unable|unavailable|timed out|exceed|reached|invalid|empty res)"
)
MACHINE = re.compile(
    r"(?i)\b(model|LLM|AI|API|agent|tool|tokens?|context|provider|MCP|response|prompt|stream|embedd|pars|fetch|generat|search)"
)
MAIL_KEY = r"(?i)mail|notif"
OPENINGS = (
    "Let me|I'll|I will|I need to|I should|I have (?:all|enough|gathered)|Now (?:I|let)|The user (?:is|wants|asked)"
    "|I (?:don't|do not) (?:have|see)|I (?:can't|cannot|apologize|notice)|I'm (?:sorry|unable|not able)|Okay,|Perfect!"
    "|Sure[,!]|Based on the (?:provided|search)|The (?:provided|search results)|It (?:seems|looks like)|Thought:"
)
SPEECH = r'(?:^|["`]|\\n)\K(?:' + OPENINGS + r') [^"`\\{}<]{20,200}(?=["`\\]|$)'
ASIDE_CUES = (
    "he provided |he supplied |ou provided|ou've provided|ou shared|ontent provided|ext provided|lease provide|lease share"
    "|I cannot |I can't |I don't have|I do not have|I'm unable|I am unable|I was unable|I apologize|I notice|I need to |Let me "
    "|I'll search|I now have|Now I |The user |nable to summar|annot be summar|ot enough information|nsufficient content"
    "|nsufficient information|he excerpt|he snippet|only the title|title alone|o article content|o content was"
    "|this run|his session|rate-limit|navailable|not available|not accessible|ould not be |ouldn't be |ot retriev|fetch"
    "|paywall|truncated|not provided|not specified|supplied |he abstract does|he article does|he source does|o details"
    "|returned no|returned 40|o transcript|ased on the title|ased on the available|earch results|already covered|kipped"
    "|ot verified|I couldn't|I could not|I found|I did not|I didn't|I've |I have |I'll |ere is the|ere's the|ere is a |ere's a "
    "|ould you like|as an AI|my search|etadata|ot configured|o data|timed out|placeholder|失败|无法|不可用|抱歉|未能|未提供"
).split("|")
DATED_FILES = [f"*20[2-3][0-9]*.{extension}" for extension in ("md", "html", "txt", "json")]
SPEECH_FILES = ["*test*", "*.traj", "*example*", "*fixture*", "*results*"]
MOST_FILES = 1500
MOST_DOCUMENT_BYTES = 900_000
MOST_ARCHIVE_BYTES = 12_000_000


def git(source: Source, *arguments: str, given: bytes = b"", may_fail: bool = False) -> bytes:
    folder = CLONES / source.repository.replace("/", "+") / "repo"
    if not folder.exists():
        subprocess.run(["git", "clone", "--bare", f"https://github.com/{source.repository}", str(folder)], check=True)
    return subprocess.run(
        ["git", "--git-dir", str(folder), *arguments], input=given, capture_output=True, check=not may_fail
    ).stdout


def files(source: Source, wanted: str, unwanted: str = NOT_OWN) -> Iterator[tuple[str, str]]:
    """The matching files in a fixed random order, so that any first few are a fair sample."""
    listed = git(source, "ls-tree", "-rz", "--name-only", source.commit).decode(errors="replace").split("\0")
    paths = [path for path in listed if re.search(wanted, path) and not re.search(unwanted, path)]
    random.Random(0).shuffle(paths)
    del paths[MOST_FILES:]
    stream = io.BytesIO(git(source, "cat-file", "--batch", given="".join(f"{source.commit}:{p}\n" for p in paths).encode()))
    for path in paths:
        size = stream.readline().split()[-1]
        if size.isdigit():
            yield path, stream.read(int(size) + 1).decode(errors="replace")


def strings(source: Source) -> Iterator[Row]:
    for path, code in files(source, CODE, f"{NOT_OWN}|{SCREENS}|{TESTS}"):
        for text, use in literals(code[:300_000].split("#[cfg(test)]\nmod ")[0]):
            yield {"path": path, "kind": use, "text": text}


def as_document(path: str, content: str) -> tuple[str, str]:
    if path.endswith((".json", ".jsonl")):
        values = [json.loads(part) for part in (content.split("\n") if path.endswith("l") else [content]) if part.strip()]
        return "a.md", "\n\n".join(dict.fromkeys(text for _, text in leaves(values) if " " in text))
    return path, re.sub(r"(?s)\A---\n.*?\n---\n", "", content)


def documents(source: Source) -> Iterator[Row]:
    chosen: list[tuple[str, tuple[str, str]]] = []
    left = MOST_DOCUMENT_BYTES
    for path, content in files(source, rf"(?=.*\.(md|markdown|html|jsonl?)$).*?(?:{source.documents})", "README"):
        try:
            name, body = as_document(path, content)
        except json.JSONDecodeError:
            continue
        chosen.append((path, (name, body[:60_000])))
        left -= min(len(body), 60_000) // (3 if name.endswith(".html") else 1)
        if left < 0:
            break
    for (path, _), passages in zip(chosen, ask_product("file", (document for _, document in chosen)), strict=True):
        for text in passages:
            yield {"path": path, "kind": "edition" if source.kind == "agent" else "prose", "text": text}


def changelogs(source: Source) -> Iterator[Row]:
    for path, content in files(source, r"(?i)^(changelog|changes|history)\.md$"):
        for line in re.findall(r"(?m)^[-*] (.{30,300})$", content)[:400]:
            yield {"path": path, "kind": "changelog", "text": without_markup(re.sub(r"\[(.*?)\]\(.*?\)", r"\1", line))}


def commit_subjects(source: Source) -> Iterator[Row]:
    """Digests report on faults in much these words."""
    for subject in git(source, "log", "-400", "--no-merges", "--format=%s", source.commit).decode(errors="replace").splitlines():
        if subject.count(" ") > 4:
            yield {"path": "", "kind": "changelog", "text": subject}


def manuals(source: Source) -> Iterator[Row]:
    """Prose about the machinery, as against the machinery's own."""
    for path, content in islice(files(source, r"^(README|docs/.*)\.mdx?$", r"(?i)prompt|plan|spec|/[a-df-z][a-z](-\w+)?/"), 25):
        for line in re.findall(r"(?m)^(?:- )?([A-Z*][^|\n]{40,500}\.)$", re.sub(r"(?s)```.*?```", "", content))[:20]:
            yield {"path": path, "kind": "manual", "text": without_markup(re.sub(r"\[(.*?)\]\(.*?\)", r"\1", line))}


def recorded_speech(source: Source) -> Iterator[Row]:
    """What models said, or are made to say, in tests, recordings and transcripts."""
    found = git(source, "grep", "-IhoP", SPEECH, source.commit, "--", *SPEECH_FILES, may_fail=True)
    for text in sorted(set(found.decode(errors="replace").splitlines())):
        yield {"path": "", "kind": "speech", "text": text.strip()}


def archived_asides(source: Source) -> Iterator[Row]:
    """Sentences anywhere in the dated files that may be a model's remarks on its input or its work."""
    cues = [argument for cue in ASIDE_CUES for argument in ("-e", cue)]
    found = git(source, "grep", "-IhF", *cues, source.commit, "--", *DATED_FILES, may_fail=True).decode(errors="replace")
    lines = sorted(set(found.splitlines()), key=digest)[:3000]
    for sentence in sorted({part for line in lines for part in sentences_of(line)}):
        if any(cue in sentence for cue in ASIDE_CUES):
            yield {"path": "", "kind": "speech", "text": sentence}


def archive_of(source: Source) -> list[str]:
    """The distinct sentences of many more editions than are learned whole. Only those that have a label are used."""
    lines: dict[str, None] = {}
    left = MOST_ARCHIVE_BYTES
    for _, content in files(source, rf"(?=.*\.(md|markdown|html|json|txt)$).*?(?:{source.documents})", "README"):
        body = re.sub(r"(?s)<(style|script|svg)\b.*?</\1>", "", content[:300_000])
        lines |= dict.fromkeys(re.split(r"\n|\\n|</(?:p|li|div|td|h\d)>|<br ?/?>", body))
        left -= len(body)
        if left < 0:
            break
    return list(dict.fromkeys(part for line in lines for part in sentences_of(line) if is_prose(part)))


def locale_entries(path: str, content: str) -> list[tuple[str, str]]:
    """Each text of a locale file, after a key that begins with the file's path."""
    if path.endswith(".po"):
        entries = re.findall(r'(?m)((?:^#.*\n)*)msgid ".*\nmsgstr "(.+)"$', content.replace('"\n"', ""))
    elif path.endswith((".php", ".ftl")):
        entries = re.findall(r"(?m)^\s*'?([\w-]+)'?\s*=>? *['\"]?(.*?)['\"]?,?$", content)
    else:
        try:
            entries = list(leaves(json.loads(content) if path.endswith(".json") else yaml.load(content, yaml.CBaseLoader)))
        except (yaml.YAMLError, json.JSONDecodeError):
            return []
    return [(path + key, text.replace("\\'", "'")) for key, text in entries]


def translations(source: Source) -> Iterator[Row]:
    """An agent's notices, and its prose about itself, in every language that it has. The English tells which a text is."""
    versions: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for path, content in files(source, r"(?i)(i18n|locale|translation|messages).*\.(json|ftl|ya?ml)$", f"{NOT_OWN}|{TESTS}"):
        for key, text in locale_entries(path, content):
            if language := LANGUAGE_IN_KEY.search(key):
                versions[LANGUAGE_IN_KEY.sub("", key)][language[1].replace("_", "-").removesuffix("-US")] = without_markup(text)
    for texts in versions.values():
        english = texts.pop("en", "")
        if SETBACK.search(english):
            is_notice = MACHINE.search(english) and not re.search(
                r"(?i)\b(if|when|whether|will|may|cannot (be|exceed))\b", english
            )
            kind = "translated" if is_notice and 20 < len(english) < 200 else None
        else:
            kind = "manual" if len(english) > 70 and not re.search(r"(?i)\b(no|not|please|try|I)\b|n't|\{", english) else None
        yield from ({"path": "", "kind": kind, "text": text} for text in texts.values() if kind and text != english)


def product_mail(source: Source) -> Iterator[Row]:
    for path, content in files(source, TEMPLATES, f"{NOT_OWN}|{TESTS}|docs/|admin|components/|settings|README|/[a-df-z][a-z]/"):
        yield from ({"path": path, "kind": "template", "text": text} for text in template_paragraphs(content))
    for path, content in files(source, LOCALES):
        for key, text in locale_entries(path, content):
            if re.search(MAIL_KEY, key):
                yield from ({"path": path, "kind": "template", "text": paragraph} for paragraph in template_paragraphs(text))


def personal_mail(source: Source) -> Iterator[Row]:
    for path, content in files(source, source.documents):
        message = email.message_from_string(content)
        if message.get_content_type() == "text/plain":
            for paragraph in str(message.get_payload()).split("\n\n")[:8]:
                if is_prose(paragraph) and not re.search(r"(?m)^\s*>|=\n", paragraph):
                    yield {"path": path, "kind": "mail", "text": " ".join(paragraph.split())}


def dialogue(source: Source) -> Iterator[Row]:
    for path, content in files(source, source.documents):
        for conversation in json.loads(content)[:30]:
            for turn in conversation["turns"]:
                yield {"path": path, "kind": "dialogue", "text": turn["utterance"]}


def answers(source: Source) -> Iterator[Row]:
    for path, content in files(source, source.documents):
        if path.endswith(".csv"):
            texts = [row["completion"] for row in csv.DictReader(io.StringIO(content))]
        else:
            texts = [json.loads(line)["rejected"] for line in content.split("\n") if line]
        yield from ({"path": path, "kind": "answer", "text": text.strip().split("\n")[0]} for text in texts)


def texts_of(source: Source) -> Iterator[Row]:
    readers = {
        "agent": [strings, changelogs, commit_subjects, manuals, recorded_speech, archived_asides, translations],
        "product": [product_mail, changelogs],
        "prose": [],
        "assistant": [translations],
    }
    readers |= {"mail": [personal_mail], "dialogue": [dialogue], "answers": [answers]}
    for reader in readers[source.kind]:
        yield from reader(source)
    if source.kind in ("agent", "prose") and source.documents != "-":
        yield from documents(source)


def gather(source: Source) -> None:
    has_archive = source.kind == "agent" and source.documents != "-"
    write_rows(source.work_file("archives"), archive_of(source) if has_archive else [])
    write_rows(source.work_file("texts"), ({"repository": source.repository, **row} for row in texts_of(source)))


def main() -> None:
    for source in sources():
        if not source.work_file("texts").exists():
            gather(source)
            print(source.repository, flush=True)


if __name__ == "__main__":
    main()
