"""Paths, digests and the bridge to the product's own code, shared by every step."""

import csv
import hashlib
import json
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
WORK = Path(os.environ.get("READER_WORK", ROOT / ".cache" / "training"))
CLONES = Path(os.environ.get("READER_CLONES", WORK / "clones"))

Row = dict[str, Any]


class Source(NamedTuple):
    repository: str
    commit: str
    kind: str
    documents: str

    def work_file(self, folder: str) -> Path:
        return WORK / folder / f"{self.repository.replace('/', '+')}.jsonl"


def sources() -> list[Source]:
    with (HERE / "sources.tsv").open() as file:
        return [Source(**row) for row in csv.DictReader(file, delimiter="\t")]


def digest(text: str) -> str:
    """Names a text in the label files, which hold none of it."""
    return hashlib.sha256(" ".join(text.lower().split()).encode(errors="replace")).hexdigest()[:12]


def read_rows(path: Path) -> list[Any]:
    with path.open() as file:
        return [json.loads(line) for line in file]


def write_rows(path: Path, rows: Iterable[Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def ask_product(job: str, inputs: Iterable[Any]) -> list[Any]:
    """Runs one of the jobs of bridge.ts on each input."""
    answer = subprocess.run(
        ["node", "--import", "tsx", str(HERE / "bridge.ts"), job],
        input="".join(json.dumps(item) + "\n" for item in inputs).encode(),
        stdout=subprocess.PIPE,
        check=True,
        cwd=ROOT,
    )
    return [json.loads(line) for line in answer.stdout.splitlines()]
