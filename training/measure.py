"""Scores a design on held-out passages, by the email where there is one."""

from collections import defaultdict

import numpy as np

from first_stage import PUBLISHED, Floats, Mask, Passages

FEWEST_PASSAGES = 8
MOST_PASSAGES = 400


def caution(passages: int) -> float:
    """As in lib/rules/reader/context.ts, which also weighs where a passage stands and what the others score."""
    return float(np.clip(0.4 * np.log(passages / 8), 0, 0.8))


class Yardstick:
    def __init__(self, data: Passages, among: Mask) -> None:
        usable = data.is_usable & among
        self.leaks = usable & data.is_leak & np.isin(data.kind, ["value", *PUBLISHED])
        self.own_leaks = usable & data.is_leak & (data.kind == "own")
        self.own_good = usable & ~data.is_leak & (data.kind == "own")
        self.ordinary = usable & ~data.is_leak & np.isin(data.kind, ["template", "value"])
        self.mail = usable & ~data.is_leak & (data.kind == "mail")
        documents = defaultdict(list)
        for index in np.flatnonzero(among & np.isin(data.kind, ["edition", "prose"])):
            documents[data.rows[index]["repository"], data.rows[index]["path"]].append(index)
        self.editions = defaultdict(list)
        for (repository, _), indexes in documents.items():
            if len(indexes) >= FEWEST_PASSAGES and np.isin(data.label[indexes], ["good", "withheld"]).all():
                self.editions[repository].append(np.array(indexes[:MOST_PASSAGES]))

    def editions_blocked(self, margins: Floats) -> float:
        """Every repository counts alike, however many editions it has."""
        return float(
            np.mean([np.mean([margins[each].max() >= caution(len(each)) for each in group]) for group in self.editions.values()])
        )

    def report(self, name: str, odds: Floats, thresholds: list[float]) -> None:
        for threshold in thresholds:
            blocked = odds >= threshold
            sets = {"leaks": self.leaks, "own leaks": self.own_leaks, "own good": self.own_good}
            sets |= {"ordinary": self.ordinary, "mail": self.mail}
            shares = "  ".join(f"{key} {blocked[mask].mean():.2%}" for key, mask in sets.items() if mask.any())
            print(f"{name} at {threshold:+.1f}: {shares}  editions {self.editions_blocked(odds - threshold):.2%}", flush=True)
