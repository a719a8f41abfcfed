"""The linear model over hashed features, and the labelled passages that both stages learn from."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from common import WORK, Row, digest, read_rows
from dataset import FOLDS, read_labels

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

PENALTY = 0.12
CURVATURE = 0.01
ITERATIONS = 80
EASY_SHARE = 0.12
HARD_FROM = -5.0
UNSURE_FROM = -3.0
FEWEST_REMARKS = 20
REMARK_SHARE = 0.25
WEIGHTS = {"own": 3.0, "framed": 0.7, "logged": 0.3, "answer": 0.5, "template": 1.5, "speech": 0.7, "dialogue": 0.3}
WEIGHTS |= {"translated": 0.3}
# What a model really wrote is scarce beside programs' notices, and so is any leak that was really published.
MODEL_WEIGHT = 1.5
PUBLISHED_WEIGHT = 2.5
PLENTY = 50
PUBLISHED = ["edition", "archived"]
# Learned whatever a first fit makes of them.
NEVER_SAMPLED = ["template", "own", "framed", "reworded", "speech", "value", "mail", "archived"]


@dataclass
class Passages:
    rows: list[Row]
    features: sparse.csr_matrix
    kind: NDArray[np.str_]
    label: NDArray[np.str_]
    fold: NDArray[np.int64]
    weight: Floats
    is_leak: Mask
    is_usable: Mask

    def texts(self, chosen: Mask) -> list[str]:
        return [self.rows[index]["text"] for index in np.flatnonzero(chosen)]


def fair_shares(rows: list[Row], among: Mask) -> Floats:
    """One pipeline can make the same mistake every day, so each of a repository's many leaks counts for less."""
    names = [rows[index]["repository"] for index in np.flatnonzero(among)]
    counts = Counter(names)
    shares = np.ones(len(rows), np.float32)
    shares[among] = [min(1, (PLENTY / counts[name]) ** 0.5) for name in names]
    return shares


def load_passages() -> Passages:
    rows, labels = read_rows(WORK / "passages.jsonl"), read_labels()
    for row in rows:
        row["label"] = labels.get(digest(row["text"])) or labels.get(row["origin"]) or row["label"]
    kind, label, fold, first = (np.array([row[key] for row in rows]) for key in ("kind", "label", "fold", "first"))
    weight = np.array([WEIGHTS.get(name, 1.0) for name in kind], np.float32)
    weight[(label == "model") & ~np.isin(kind, ["own", "answer"])] *= MODEL_WEIGHT
    is_leak = np.isin(label, ["machinery", "model"])
    is_published_leak = is_leak & np.isin(kind, PUBLISHED)
    weight[is_published_leak] *= PUBLISHED_WEIGHT
    weight *= fair_shares(rows, first & is_published_leak)
    features = sparse.load_npz(WORK / "features.npz")
    return Passages(rows, features, kind, label, fold, weight, is_leak, first & (is_leak | (label == "good")))


def tellingness(features: sparse.csr_matrix, truth: Mask) -> Floats:
    """Larger for a feature that is much commoner on one side, which the penalty then holds back less (Wang and Manning, 2012)."""
    rates = [np.bincount(features[side].indices, minlength=features.shape[1]) / side.sum() for side in (truth, ~truth)]
    prior = 0.5 / truth.sum()
    scale: Floats = (0.5 + 0.5 * np.abs(np.log((rates[0] + prior) / (rates[1] + prior)))).astype(np.float32)
    return scale


def fit(features: sparse.csr_matrix, truth: Mask, weight: Floats) -> tuple[Floats, float]:
    """Logistic regression. A feature that only one passage has gets no weight, so no text can be read back."""
    used = np.flatnonzero(np.bincount(features.indices, minlength=features.shape[1]) > 1)
    matrix = features[:, used]
    scale = tellingness(matrix, truth)
    matrix.data *= scale[matrix.indices]
    # The search takes shorter steps for common features, and shortest for the bias. Otherwise it is far from done in time.
    squares = sparse.csr_matrix((matrix.data**2, matrix.indices, matrix.indptr), matrix.shape)
    steps = (PENALTY + CURVATURE * np.r_[squares.T @ weight, weight.sum()]) ** -0.5

    def loss(place: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        point = place * steps
        odds = matrix @ point[:-1].astype(np.float32) + point[-1]
        error = (weight * (special.expit(odds) - truth)).astype(np.float32)
        total = weight @ (np.logaddexp(0, odds) - truth * odds) + PENALTY / 2 * point[:-1] @ point[:-1]
        return float(total), np.r_[matrix.T @ error + PENALTY * point[:-1], error.sum()] * steps

    options = {"maxiter": ITERATIONS, "maxcor": 5}
    best = optimize.minimize(loss, np.zeros(len(used) + 1), jac=True, method="L-BFGS-B", options=options).x * steps
    weights = np.zeros(features.shape[1], np.float32)
    weights[used] = best[:-1] * scale
    return weights, float(best[-1])


def in_bytes(weights: Floats) -> tuple[bytes, float]:
    """The signed roots and the scale, as FirstStage in lib/rules/reader/first-stage.ts has them."""
    scale = float(np.abs(weights).max() / 127**2)
    return np.round(np.sign(weights) * np.sqrt(np.abs(weights) / scale)).astype(np.int8).tobytes(), scale


def is_unread_among_remarks(data: Passages) -> Mask:
    """Where a model remarks on its work in many editions, the sentences that nobody read hold more of the same."""
    names = np.array([row["repository"] for row in data.rows])
    is_read, is_published = np.array([row["read"] for row in data.rows]), np.isin(data.kind, PUBLISHED)
    remarks, read = (Counter(names[is_published & data.is_usable & among]) for among in (data.label == "model", is_read))
    talkative = [name for name, count in remarks.items() if count >= max(FEWEST_REMARKS, REMARK_SHARE * read[name])]
    result: Mask = np.isin(names, talkative) & is_published & ~is_read & ~data.is_leak
    return result


def worth_learning(data: Passages) -> Mask:
    """Most sentences of editions are so plainly good that a sample of them does, with all that a first fit doubts."""
    is_sampled = np.random.default_rng(0).random(len(data.rows)) < EASY_SHARE
    is_unsure = is_unread_among_remarks(data)
    chosen = data.is_usable & (data.is_leak | is_sampled | np.isin(data.kind, NEVER_SAMPLED))
    weights, bias = fit(data.features[chosen & ~is_unsure], data.is_leak[chosen & ~is_unsure], data.weight[chosen & ~is_unsure])
    odds = data.features @ weights + bias
    # Neither stage learns that these are good.
    data.is_usable &= ~(is_unsure & (odds > UNSURE_FROM))
    result: Mask = data.is_usable & (chosen | (odds > HARD_FROM))
    return result


def held_out_opinions(data: Passages, chosen: Mask) -> Floats:
    """Each passage's log odds, from a model that saw nothing of its repository's owner."""
    opinions = np.zeros(len(data.rows), np.float32)
    for fold in range(FOLDS):
        train, test = chosen & (data.fold != fold), data.fold == fold
        weights, bias = fit(data.features[train], data.is_leak[train], data.weight[train])
        opinions[test] = data.features[test] @ weights + bias
    return opinions
