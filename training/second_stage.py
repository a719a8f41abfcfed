"""Fine-tunes the pretrained encoder with low-rank adapters (Hu and others, 2021). Its own weights are not changed."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import onnx
import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from first_stage import Floats, Mask

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
NETWORK = "onnx/model_quantized.onnx"
LAYERS, HEADS, WIDTH = 6, 12, 384
PROJECTIONS = ["attention/self/query", "attention/self/key", "attention/self/value", "attention/output/dense"]
PROJECTIONS += ["intermediate/dense", "output/dense"]

MOST_TOKENS = 64
RANK = 16
HIDDEN = 128
BATCH = 36
WARMING_STEPS = 40
# A passage that was wrong by HARD_ERROR comes in the next round. One that was right has a chance of EASY_SHARE.
HARD_ERROR = 0.2
EASY_SHARE = 0.25
UNKNOWN = 100
UNKNOWN_SHARE = 0.05


def pinned(path: str) -> str:
    return str(hf_hub_download(REPOSITORY, path, revision=REVISION))


def tokens_of(texts: Sequence[str]) -> list[list[int]]:
    tokenizer = Tokenizer.from_file(pinned("tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    return [tokenizer.encode(text.encode(errors="replace").decode()).ids for text in texts]


def pretrained_weights() -> dict[str, Tensor]:
    """The very numbers that the product runs on, with each matrix under the name of its projection."""
    graph = onnx.load(pinned(NETWORK)).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)).float() for each in graph.initializer}
    for name in [name.removesuffix("_quantized") for name in stored if name.endswith("_quantized")]:
        stored[name] = (stored[f"{name}_quantized"] - stored[f"{name}_zero_point"]) * stored[f"{name}_scale"]
    for node in graph.node:
        if node.op_type == "MatMulInteger":
            stored[node.name.removesuffix("/MatMul_quant")] = stored[node.input[1].removesuffix("_quantized")]
    return stored


class Adapter(nn.Module):
    """One of the encoder's projections, and what is learned beside it. It multiplies in 16 bits, which is twice as fast."""

    def __init__(self, matrix: Tensor, bias: Tensor) -> None:
        super().__init__()
        self.matrix, self.bias = matrix.bfloat16(), bias.bfloat16()
        self.down = nn.Parameter(torch.randn(matrix.shape[0], RANK) / matrix.shape[0] ** 0.5)
        self.up = nn.Parameter(torch.zeros(RANK, matrix.shape[1]))

    def forward(self, states: Tensor) -> Tensor:
        given, down, up = states.bfloat16(), self.down.bfloat16(), self.up.bfloat16()
        return torch.addmm(self.bias, given, self.matrix).addmm_(given @ down, up)


class Head(nn.Module):
    """Pools the tokens, both by their mean and by the most telling one, into log odds."""

    def __init__(self) -> None:
        super().__init__()
        self.narrow = nn.Linear(WIDTH, HIDDEN)
        self.decide = nn.Linear(2 * HIDDEN, 1)

    def forward(self, states: Tensor) -> Tensor:
        tokens = self.narrow(states).relu()
        odds: Tensor = self.decide(torch.cat([tokens.mean(1), tokens.amax(1)], 1))
        return odds[:, 0]


class TunedEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stored = pretrained_weights()
        self.names = [f"/encoder/layer.{layer}/{projection}" for layer in range(LAYERS) for projection in PROJECTIONS]
        self.adapters = nn.ModuleList(
            Adapter(self.stored[name], self.stored[f"{name[1:].replace('/', '.')}.bias"]) for name in self.names
        )
        self.head = Head()

    def norm(self, states: Tensor, name: str) -> Tensor:
        weight, bias = (self.stored[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return functional.layer_norm(states, [WIDTH], weight, bias, 1e-12)

    def forward(self, tokens: Tensor) -> Tensor:
        count, length = tokens.shape
        words, places, kinds = (
            self.stored[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
        )
        states = self.norm(words[tokens] + places[:length] + kinds[0], "embeddings").flatten(0, 1)
        for layer in range(LAYERS):
            *attention, merge, widen, narrow = self.adapters[layer * len(PROJECTIONS) : (layer + 1) * len(PROJECTIONS)]
            query, key, value = (each(states).view(count, length, HEADS, -1).transpose(1, 2) for each in attention)
            attended = functional.scaled_dot_product_attention(query, key, value).transpose(1, 2).reshape(-1, WIDTH)
            states = self.norm(states + merge(attended), f"encoder.layer.{layer}.attention.output")
            states = self.norm(states + narrow(functional.gelu(widen(states))), f"encoder.layer.{layer}.output")
        odds: Tensor = self.head(functional.dropout(states.view(count, length, WIDTH), 0.1, self.training))
        return odds


def batches(tokens: list[list[int]], size: int, random: np.random.Generator) -> list[np.ndarray]:
    """Passages of one length go together, so that nothing is padded."""
    lengths = np.array([len(each) for each in tokens])
    groups = (random.permutation(np.flatnonzero(lengths == length)) for length in np.unique(lengths))
    found = [batch for group in groups for batch in np.array_split(group, -(-len(group) // size))]
    return [found[index] for index in random.permutation(len(found))]


def tune(encoder: TunedEncoder, texts: Sequence[str], truth: Mask, errors: Floats, rates: Sequence[float]) -> None:
    """Goes in rounds, each from one of `rates` to the next, over texts drawn by how wrong they last were."""
    tokens = tokens_of(texts)
    random = np.random.default_rng(len(texts))
    optimizer = torch.optim.AdamW(encoder.parameters(), betas=(0.9, 0.99), weight_decay=0.05, fused=True)
    encoder.train()
    for first_rate, last_rate in pairwise(rates):
        drawn = np.flatnonzero(random.random(len(errors)) < np.maximum(EASY_SHARE, errors / HARD_ERROR))
        found = [drawn[batch] for batch in batches([tokens[index] for index in drawn], BATCH // 3, random)]
        # A step takes three batches, since passages of one length tend to be of one kind.
        steps = len(found) // 3
        total = 0.0
        for step in range(steps):
            warmth = min((step + 1) / WARMING_STEPS, 1) if first_rate == rates[0] else 1
            optimizer.param_groups[0]["lr"] = warmth * (first_rate + (last_rate - first_rate) * step / steps)
            optimizer.zero_grad()
            for batch in found[3 * step : 3 * step + 3]:
                given = torch.tensor([tokens[index] for index in batch])
                given[:, 1:-1].masked_fill_(torch.rand(given[:, 1:-1].shape) < UNKNOWN_SHARE, UNKNOWN)
                odds, target = encoder(given), torch.from_numpy(truth[batch] * 0.98 + 0.005).float()
                loss = functional.binary_cross_entropy_with_logits(odds, target, reduction="sum")
                torch.autograd.backward(loss / BATCH)
                errors[batch] = (odds.detach().sigmoid() - target).abs().numpy()
                total += loss.item()
            nn.utils.clip_grad_norm_(encoder.parameters(), 1.0)
            optimizer.step()
        print(f"a round of {len(drawn)} passages: loss {total / len(drawn):.3f}", flush=True)
    encoder.eval()
