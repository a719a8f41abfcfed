"""Trains both stages and writes weights/. On the way, it scores them on owners that they have not yet learned from."""

import argparse
import hashlib
import json

import numpy as np
import torch
from scipy import sparse, special

from common import ROOT, WORK
from dataset import FEATURES
from first_stage import Floats, Mask, Passages, fit, held_out_opinions, in_bytes, load_passages, worth_learning
from measure import Yardstick
from network import encoder_of, network_of, opinions_of
from second_stage import TunedEncoder, tune

WEIGHTS = ROOT / "weights"
VOICE_WEIGHTS = 2**18

# As ReaderModel in lib/rules/reader/margin.ts has them. Chosen from the held-out scores and development sets.
THRESHOLDS = {"doubtFrom": -2.5, "aloneFrom": 0.6, "togetherFrom": 0.25, "encoderShare": 0.4}

# The encoder learns first without this fold, is scored on it, and then learns from every fold.
HELD_OUT_FOLD = 0
RATES = [1.2e-3, 9e-4, 5e-4, 0]
LAST_RATES = [6e-4, 3e-4, 0]
RESUMED_RATES = [6e-4, 4e-4, 2e-4, 0]

# The chance that a passage is learned from: by what the first stage makes of it, at least by its kind, and less for some kinds.
CHANCE_BY_OPINION = ([-7.0, -5.0, -3.5, -2.0], [0.002, 0.015, 0.15, 1.0])
LEAST_CHANCES = {"template": 0.15, "mail": 0.15, "own": 1, "framed": 1, "reworded": 1, "speech": 1, "value": 1}
LEAST_CHANCES |= {"archived": 0.5}
SHARES = {"logged": 0.35, "answer": 0.6, "dialogue": 0.3, "framed": 0.3, "reworded": 0.3, "changelog": 0.5, "manual": 0.3}
SHARES |= {"translated": 0.5}


def is_latin(data: Passages) -> Mask:
    """As in lib/rules/reader/margin.ts."""
    texts = (row["text"] for row in data.rows)
    return np.array([text.isascii() or 4 * sum(c.isalpha() and c > "\u024f" for c in text) <= len(text) for text in texts])


def chances(data: Passages, first: Floats) -> Floats:
    """The encoder meets only what the first stage doubts, so that is most of what it learns from."""
    least = np.where(data.is_leak, 1, [LEAST_CHANCES.get(kind, 0) for kind in data.kind])
    chance = np.maximum(np.interp(first, *CHANCE_BY_OPINION), least) * [SHARES.get(kind, 1) for kind in data.kind]
    result: Floats = (chance * data.is_usable * is_latin(data)).astype(np.float32)
    return result


def learn(encoder: TunedEncoder, data: Passages, chance: Floats, rates: list[float]) -> None:
    """Scoring a passage costs a sixth of learning from it, so it first finds those that the encoder gets wrong."""
    pool = np.random.default_rng(0).random(len(chance)) < chance
    texts, truth = data.texts(pool), data.is_leak[pool]
    tune(encoder, texts, truth, np.abs(special.expit(opinions_of(network_of(encoder), texts)) - truth), rates)


def measure(data: Passages, first: Floats, network: bytes) -> None:
    among, latin = data.fold == HELD_OUT_FOLD, is_latin(data)
    asked = among & latin & (first >= THRESHOLDS["doubtFrom"])
    second = np.full(len(first), -np.inf, np.float32)
    second[asked] = opinions_of(network, data.texts(asked))
    np.savez(WORK / "held-out.npz", first=first, second=second)
    share = THRESHOLDS["encoderShare"]
    together = np.where(latin, (1 - share) * first + share * second, first - THRESHOLDS["aloneFrom"])
    Yardstick(data, among).report("both stages", together, [-1, -0.5, 0, 0.5, 1])


def write_linear(name: str, size: int, data: Passages, chosen: Mask, truth: Mask) -> dict[str, float]:
    features = data.features[chosen]
    shared = sparse.csr_matrix((features.data, features.indices % size, features.indptr), (chosen.sum(), size))
    weights, bias = fit(shared, truth[chosen], data.weight[chosen])
    roots, scale = in_bytes(weights)
    (WEIGHTS / f"{name}.bin").write_bytes(roots)
    return {"scale": scale, "bias": bias}


def write_weights(data: Passages, chosen: Mask, network: bytes) -> None:
    WEIGHTS.mkdir(exist_ok=True)
    manifest = {
        "machinery": write_linear("machinery", FEATURES, data, chosen, data.is_leak),
        "voice": write_linear("voice", VOICE_WEIGHTS, data, chosen & data.is_leak, data.label == "model"),
        **THRESHOLDS,
    }
    (WEIGHTS / "encoder.onnx").write_bytes(network)
    files = b"".join((WEIGHTS / name).read_bytes() for name in ("machinery.bin", "voice.bin", "encoder.onnx"))
    name = hashlib.sha256(files + json.dumps(manifest).encode()).hexdigest()[:12]
    (WEIGHTS / "reader.json").write_text(json.dumps({"name": name, **manifest}, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--resume", action="store_true", help="go on from the encoder in weights/, and do not score it")
    resumes = parser.parse_args().resume
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    data = load_passages()
    chosen = worth_learning(data)
    first = held_out_opinions(data, chosen)
    Yardstick(data, data.fold >= 0).report("first stage alone", first, [-1, 0, 0.5, 1, 1.5, 2])
    torch.manual_seed(0)
    chance = chances(data, first)
    if resumes:
        encoder = encoder_of((WEIGHTS / "encoder.onnx").read_bytes())
    else:
        encoder = TunedEncoder()
        learn(encoder, data, chance * (data.fold != HELD_OUT_FOLD), RATES)
        measure(data, first, network_of(encoder))
    learn(encoder, data, chance, RESUMED_RATES if resumes else LAST_RATES)
    write_weights(data, chosen, network_of(encoder))


if __name__ == "__main__":
    main()
