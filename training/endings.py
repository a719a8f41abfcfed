"""Learns whether a text's last words end a sentence or break it off, and writes weights/endings.json.

It needs no labels. A whole sentence less its full stop is one kind, and the same sentence cut at random is the other.
"""

import base64
import json
import random
import re
from collections import Counter
from collections.abc import Iterator

import numpy as np

from common import ROOT, WORK, read_rows
from dataset import features_of
from first_stage import fit, in_bytes

# As in lib/rules/reader/ending-features.ts.
SIZE = 2**17
KINDS = {"edition", "prose", "mail", "template", "dialogue", "own"}
MOST_FROM_ONE = 6000
# A longer line with no full stop may itself have been cut off. A shorter one is a heading, an item or a sign-off.
LONGEST_UNSTOPPED = 90
IN_WORD_SHARE = 0.25
WEIGHT = 0.4
WORD_END = re.compile(r"[ぁ-힣](?![。!?.])[,、]?|\w(?![\w.!?。]),?")


def endings() -> Iterator[tuple[str, bool, int]]:
    """Each text, whether it is cut off, and its fold."""
    chance = random.Random(0)
    rows = [row for row in read_rows(WORK / "passages.jsonl") if row["first"] and row["label"] == "good" and row["kind"] in KINDS]
    chance.shuffle(rows)
    taken: Counter[str] = Counter()
    for row in rows:
        text = " ".join(row["text"].split())
        whole = re.sub(r"[.!?。]$", "", text)
        if (whole == text and len(text) > LONGEST_UNSTOPPED) or not re.search(r"\w[,、]?$", whole) or "http" in whole[-80:]:
            continue
        taken[row["repository"]] += 1
        if taken[row["repository"]] > MOST_FROM_ONE:
            continue
        yield whole, False, row["fold"]
        if whole != text and (ends := [word.end() for word in WORD_END.finditer(text)]):
            end = chance.choice(ends)
            if chance.random() < IN_WORD_SHARE and re.search(r"[^\Wぁ-힣]{4}$", text[:end]):
                end -= chance.randint(1, 3)
            yield text[:end], True, row["fold"]


def main() -> None:
    texts, is_cut, folds = zip(*endings(), strict=True)
    features, truth, is_held_out = features_of(list(texts), "ending", SIZE), np.array(is_cut), np.array(folds) == 0
    weight = np.full(len(truth), WEIGHT, np.float32)
    weights, bias = fit(features[~is_held_out], truth[~is_held_out], weight[~is_held_out])
    odds = features @ weights + bias
    for least in range(5):
        cut, whole = ((odds[is_held_out & side] > least).mean() for side in (truth, ~truth))
        print(f"held out, over {least}: {cut:.1%} of cut texts, {whole:.2%} of whole ones")
    weights, bias = fit(features, truth, weight)
    roots, scale = in_bytes(weights)
    model = {"scale": scale, "bias": bias, "weights": base64.b64encode(roots).decode()}
    (ROOT / "weights" / "endings.json").write_text(json.dumps(model, indent=2) + "\n")


if __name__ == "__main__":
    main()
