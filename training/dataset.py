"""Joins the gathered texts, the labels and the project's own examples into passages.jsonl and features.npz."""

import json
import math
import random
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy import sparse

from common import HERE, ROOT, WORK, Row, ask_product, digest, read_rows, sources, write_rows
from extract import WORDS, fill, is_prose

FEATURES = 2**21
FOLDS = 5
GOOD_KINDS = {"edition", "prose", "template", "mail", "dialogue", "changelog", "manual"}
HAS_FIELDS = {"template", "value", "logged", "raised", "translated"}
ALREADY_SPLIT = {"edition", "prose", "reworded"}
FILLINGS = 6
SLOT_FILLINGS = 40
MOST_CHOICE_FILLINGS = 60
MOST_LOGGED = 15
MOST_REFUSALS = 300
MARKS = ["Note:", "Summary:", "Update:", "Why it matters:", "Details:", "Status:", "⚠️", "•", "-", "1.", "📰", "Today:"]

FIELD = re.compile(r"\{([^{}]+)\}")
FAILURE = re.compile(r"^[A-Z].*\b(fail|error|could not|unable|unavailable|timed out|skipping|falling back|retrying)")
FAILURE_ABROAD = re.compile(
    r"失败|失敗|出错|超时|エラー|실패|오류|[Нн]е удалось|[Оо]шибка|[Nn]o se pudo|Error al |Erro ao |Fehler"
)
REFUSAL = re.compile(
    r"(?i)^.{0,60}(\bI (cannot|can't|won't|must|am not able|do not have|don't have)|I'm (not able|unable|just an)|as an AI)"
)
# Editions that remark on their own research are neither good nor plainly broken.
ASIDE = re.compile(
    r"(?i)\bthis run\b|\b(the|you) (provided|supplied) |\bthe (\w+ )?(snippet|excerpt)\b|available summary|^Error generating"
    r"|no transcript|transcript (was )?(not|un)|via snippet|direct fetch|webfetch|(returned|HTTP) 40[34]|was unavailable today"
    r"|抓取失败|生成失败|暂不可用|提供的(文本|内容|文章|信息|片段|文件)|无法访问(该|此)?(文章|链接)|[根据从]标题|页脚|样板|提供された"
)
# A model that was given no article, and says so in Chinese.
NO_ARTICLE = re.compile(
    r"我无法(访问|总结|提供|生成|为)|无法(为您)?(提供|生成|进行|给出).{0,12}(摘要|总结)|请提供.{0,8}(文章|文本)"
    r"|提供的(文本|内容|文章内容)(似乎|实际上)?(并非|不是|不完整|[仅只]是?包含|[仅只]是|为空|缺少)"
)


def read_labels() -> dict[str, str]:
    return {name: path.stem for path in sorted((HERE / "labels").glob("*.txt")) for name in path.read_text().split()}


def fold_of(name: str) -> int:
    return int(digest(name), 16) % FOLDS


def presumed_label(row: Row, taken: Counter[str]) -> str | None:
    """What a text that nobody has read is taken for, given where it stands."""
    if row["kind"] in ("edition", "speech") and NO_ARTICLE.search(row["text"]):
        return "model"
    if row["kind"] in GOOD_KINDS:
        return "unclear" if row["kind"] == "edition" and ASIDE.search(row["text"]) else "good"
    if row["kind"] == "translated":
        return "machinery"
    if row["kind"] == "answer" and REFUSAL.search(row["text"]) and taken["answer"] < MOST_REFUSALS:
        taken["answer"] += 1
        return "model"
    if row["kind"] == "logged" and FAILURE.search(row["text"]) and taken["logged"] < MOST_LOGGED:
        taken["logged"] += 1
        return "machinery"
    if row["kind"] in ("logged", "raised") and FAILURE_ABROAD.search(row["text"]) and taken["abroad"] < 3 * MOST_LOGGED:
        taken["abroad"] += 1
        return "machinery"
    return None


def own_examples() -> Iterator[tuple[str, str]]:
    for path in sorted((HERE / "examples").rglob("*.txt")):
        yield from ((path.stem, text) for text in path.read_text().splitlines())
    for path in sorted((ROOT / "lib/rules/testing/samples").glob("*.json")):
        batch = json.loads(path.read_text())
        yield from (("good", sample["text"]) for sample in batch["lookalikes"] if "text" in sample)
        for label, category in (("machinery", "diagnostics"), ("model", "modelResidue")):
            texts = (sample.get("text", "") for sample in batch["leaks"].get(category, []))
            yield from ((label, text) for text in texts if "\n" not in text and len(text) < 170 and is_prose(text))


def framed_examples(sentences: list[str]) -> Iterator[tuple[str, str]]:
    """Sentence frames filled from `slots` and from editions, so that neither length nor a word of failure gives a leak away."""
    chance = random.Random(0)
    slots = {path.stem: path.read_text().splitlines() for path in (HERE / "slots").glob("*.txt")}

    def filling(field: re.Match[str]) -> str:
        if "|" in field[1]:
            return chance.choice(field[1].split("|"))
        if field[1] in slots:
            return chance.choice(slots[field[1]])
        words = re.findall(r"[\w'-]+", chance.choice(sentences))
        return " ".join(words[:10] if field[1] == "title" else words[-chance.randint(3, 9) :])

    for path in sorted((HERE / "frames").glob("*.txt")):
        for frame in path.read_text().splitlines():
            fields = FIELD.findall(frame)
            ways = math.prod(field.count("|") + 1 for field in fields)
            least = SLOT_FILLINGS if slots.keys() & fields else FILLINGS
            for _ in range(max(least, min(round(4 * ways**0.5), MOST_CHOICE_FILLINGS))):
                yield path.stem, re.sub(r"\w", lambda first: first[0].upper(), FIELD.sub(filling, frame), count=1)


def reworded_examples(examples: list[tuple[str, str]], sentences: list[str]) -> Iterator[Row]:
    """Each example as an email may hold it: with a label, a mark or a neighbour, none of which changes who speaks."""
    chance = random.Random(0)
    harmless = [text for label, text in examples if label == "good" and len(text) < 70 and text.endswith(".")]
    short = [text for text in sentences if len(text) < 100 and text.endswith(".")]
    for label, text in examples:
        neighbour = chance.choice(harmless if chance.random() < 0.6 else short)
        forms = [f"{chance.choice(MARKS)} {text}", f"({text})", text.rstrip("."), f"{neighbour} {text}", f"{text} {neighbour}"]
        yield {"label": label, "text": chance.choices(forms, [3, 1, 1, 2, 2])[0], "origin": digest(text), "fold": fold_of(text)}


def labelled_texts(labels: dict[str, str]) -> Iterator[Row]:
    sentences: list[str] = []
    for source in sources():
        rows = read_rows(source.work_file("texts"))
        random.Random(0).shuffle(rows)
        sentences += [row["text"] for row in rows if row["kind"] == "edition" and row["text"].count(" ") > 12][:100]
        archived = (text for text in read_rows(source.work_file("archives")) if digest(text) in labels)
        rows += [{"repository": source.repository, "path": "", "kind": "archived", "text": text} for text in archived]
        taken: Counter[str] = Counter()
        fold = fold_of(source.repository.split("/")[0])
        for row in rows:
            name = digest(row["text"])
            if label := labels.get(name) or presumed_label(row, taken):
                yield {**row, "label": label, "origin": name, "fold": fold, "read": name in labels}
    own = {"repository": "own", "path": "", "read": True}
    examples = list(own_examples())
    sentences = [sentence for sentence in sentences if sentence.isascii() and not ASIDE.search(sentence)]
    for kind, written in (("own", examples), ("framed", list(framed_examples(sentences)))):
        for label, text in written:
            yield {**own, "kind": kind, "text": text, "label": label, "origin": digest(text), "fold": fold_of(text)}
    yield from ({**own, **row, "kind": "reworded"} for row in reworded_examples(examples, sentences))


def passages(labels: dict[str, str]) -> Iterator[Row]:
    texts = list(labelled_texts(labels))
    whole = [row for row in texts if row["kind"] not in ALREADY_SPLIT]
    yield from (row for row in texts if row["kind"] in ALREADY_SPLIT)
    filled = (fill(row["text"]) if row["kind"] in HAS_FIELDS else row["text"] for row in whole)
    for row, parts in zip(whole, ask_product("split", filled), strict=True):
        worded = [part for part in parts if len(part.split()) > 1 or WORDS.search(part)]
        # What follows a leak's first passage is often harmless alone.
        yield from ({**row, "text": part} for part in (worded if row["label"] == "good" else worded[:1]))


def features_of(texts: list[str], job: str = "features", size: int = FEATURES) -> sparse.csr_matrix:
    """Counts over the root of their number, as lib/rules/reader/first-stage.ts weighs them."""
    features = ask_product(job, texts)
    sizes = np.array([len(row) for row in features])
    values = np.repeat(1 / np.sqrt(sizes), sizes).astype(np.float32)
    columns = np.fromiter((feature for row in features for feature in row), np.int32)
    return sparse.csr_matrix((values, columns, np.r_[0, sizes.cumsum()]), shape=(len(texts), size))


def main() -> None:
    labels = read_labels()
    rows: list[Row] = []
    seen: set[tuple[str, ...]] = set()
    for row in passages(labels):
        name = digest(re.sub(r"\d+", "0", row["text"]))
        # A document keeps a passage that another has too, since it is scored whole. Training takes the first only.
        is_first = (name,) not in seen
        place = (name, row["repository"], row["path"])
        if WORDS.search(row["text"]) and (is_first or (row["kind"] in ("edition", "prose") and place not in seen)):
            seen |= {(name,), place}
            rows.append({**row, "first": is_first})
    write_rows(WORK / "passages.jsonl", rows)
    sparse.save_npz(WORK / "features.npz", features_of([row["text"] for row in rows]), compressed=False)
    print(Counter((row["kind"], row["label"]) for row in rows))


if __name__ == "__main__":
    main()
