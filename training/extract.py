"""Takes candidate texts out of source code, mail templates and data files."""

import html
import random
import re
from collections.abc import Iterator

STRING = r'"(?:[^"\\\n]|\\[\s\S])*"|(?<![A-Za-eg-z])\'(?:[^\'\\\n]|\\.)*\'|`(?:[^`\\]|\\.){0,600}`'
LITERAL = re.compile(rf'"""[\s\S]*?"""|^[ \t]*(?:#|//|/?\*).*|((?:{STRING})(?:\s*\+?\s*\n\s*\+?\s*f?(?:{STRING}))*)', re.M)
PIECE = re.compile(STRING)
LOGGED = re.compile(r"(?i)(\blog\w*|console|tracing|slog|_log\w*)[.:]+\w+!?\(|print\w*!?\(|\b(warn|info|debug|error)!\(")
RAISED = re.compile(r"raise \w|throw new|Errorf\(|errors\.New|bail!|anyhow!")
DESCRIBES = re.compile(r"(?i)\b(it|test|describe|expect|help|description|placeholder|className|class)(\.\w+)?\s*[(=:]\s*$")
FIELD = re.compile(r"\{\{.*?\}\}|<%=.*?%>|[$#%]?\{[^{}]*\}|%(?:\(\w+\)|\d\$)?[sdvwq]|(?<!\w):[a-z_]{3,}|!!\w+!!|\$[a-z_]+")
WORDS = re.compile(r"[^\W\d_]{2,} [^\W\d_]{2,}|[\u3040-\u9fff]{4}")

ERRORS = [
    "Connection error.", "request timed out", "rate limit exceeded", "unknown error", "HTTP 500", "'choices'",
    "fetch failed", "invalid response", "Overloaded", "permission denied", "empty response", "not found",
]  # fmt: skip
NAMES = ["Acme", "Northwind", "Maria", "Atlas", "Jon Park", "Orchard", "Lumen", "Priya", "Harbor Labs", "weekly-report"]
FILLS = [
    (r"err|exc|^\W*e\W*$|\(e\)|reason|detail|%[vw]", ERRORS),
    (r"url|link|href", ["https://example.com/a"]),
    (r"amount|price|balance|cost", ["$49.00", "$120", "€15.50"]),
    (r"date|_at\b|At\b|when", ["March 3", "12 June 2026", "Friday"]),
    (r"count|num|max|limit|len|total|days|sec|min|time|size|%d|iter|attempt|status|code|\bn\b", ["3", "10", "25", "120"]),
    (r"model|provider", ["gpt-4o", "claude-sonnet", "OpenAI", "gemini"]),
    (r"tool|command|cmd", ["web_search", "exec", "read_file"]),
    (r"email", ["sam@example.com"]),
]


def fill(text: str) -> str:
    """Puts a likely value in each format field, as the reader would get it."""
    choose = random.Random(text).choice

    def value(field: re.Match[str]) -> str:
        return choose(next((values for name, values in FILLS if re.search(name, field[0])), NAMES))

    return FIELD.sub(value, text)


def unescape(text: str) -> str:
    text = re.sub(r"\\\n\s*", "", text)
    text = re.sub(r"\\u\{?([0-9a-cA-Cf][0-9a-fA-F]{3})\}?", lambda code: chr(int(code[1], 16)), text)
    return re.sub(r"\\(.)", lambda escape: {"n": "\n", "t": " "}.get(escape[1], escape[1]), text)


def without_markup(text: str) -> str:
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>|\*\*|`|\[/?(?:bold|red|yellow|dim|green)[^\]]*\]", "", text)).strip(" \n_*>")


def is_prose(text: str) -> bool:
    bare = FIELD.sub("", text)
    letters = len(re.findall(r"[^\W\d_]| ", bare))
    return bool(WORDS.search(bare)) and letters > 0.78 * len(bare) and not re.search(r"[{}]|=>|\);", bare)


def sentences_of(line: str) -> list[str]:
    """Of one line of Markdown, HTML or JSON."""
    parts = re.split(r'(?<=[.!?]) +|(?<=。)|": "', without_markup(line[:3000].replace("\\n", " ")))
    return [part.strip('#-*>", ') for part in parts if 20 < len(part.encode(errors="replace")) < 400]


def literals(code: str) -> Iterator[tuple[str, str]]:
    """Each string of words in source code, and whether it is logged, raised or used as a value."""
    for match in LITERAL.finditer(code):
        if not match[1] or not WORDS.search(match[1]) or len(match[1]) > 700:
            continue
        text = without_markup(unescape("".join(piece[1:-1] for piece in PIECE.findall(match[1]))))
        before = code[max(0, match.start() - 120) : match.start()].rstrip("f \n\t").rsplit("\n", 1)[-1]
        if is_prose(text) and not DESCRIBES.search(before):
            yield text, "logged" if LOGGED.search(before) else "raised" if RAISED.search(before) else "value"


def template_paragraphs(template: str) -> Iterator[str]:
    template = re.sub(r"(?s)<style.*?</style>|<!--.*?-->|\{%.*?%\}|<%[^=].*?%>|\{\{[#/].*?\}\}|\{[\"'] [\"']\}", " ", template)
    template = re.sub(r"(?s)<%=(.*?)%>", lambda tag: "{" + re.sub(r"[^\w ]", " ", tag[1]) + "}", template).replace("->", ".")
    for block in re.split(r"(?i)\n\s*\n|</?(?:p|div|td|li|h\d|br|text|heading|button|preview|mj-\w+)\b[^<>]*>", template):
        text = " ".join(without_markup(block).split())
        if is_prose(text) and not re.search(r"^(import|export|const|return|@)|[=<>]|\w\(", FIELD.sub("", text)):
            yield text


def leaves(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Each string in parsed JSON or YAML, with its path."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for name, child in value.items():
            yield from leaves(child, f"{key}.{name}")
    elif isinstance(value, list):
        for child in value:
            yield from leaves(child, key)
