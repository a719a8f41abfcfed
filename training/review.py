"""Prints the unlabelled texts of some sources that the committed weights most suspect, each after its digest."""

import argparse

from common import ask_product, digest, read_rows, sources
from dataset import HAS_FIELDS, read_labels
from extract import fill


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", metavar="OWNER/NAME")
    parser.add_argument("--count", type=int, default=100)
    options = parser.parse_args()
    known, labels = {source.repository: source for source in sources()}, read_labels()
    shown: dict[str, str] = {}
    for name in options.repositories:
        if name not in known:
            parser.error(f"{name} is not in sources.tsv")
        shown |= {digest(text): text for text in read_rows(known[name].work_file("archives"))}
        for row in read_rows(known[name].work_file("texts")):
            shown[digest(row["text"])] = fill(row["text"]) if row["kind"] in HAS_FIELDS else row["text"]
    unread = [name for name in shown if name not in labels]
    opinions = ask_product("opinion", (shown[name] for name in unread))
    for opinion, name in sorted(zip(opinions, unread, strict=True), reverse=True)[: options.count]:
        print(name, f"{opinion:5.1f}", " ".join(shown[name].split()))


if __name__ == "__main__":
    main()
