"""The loss and the training loop, for any network that maps texts to the reader's outputs."""

import logging
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from engine.labels import ASPECTS
from engine.reading import outputs
from engine.reading.encoding import Indexes

log = logging.getLogger(__name__)


class Lesson(NamedTuple):
    texts: list[str]
    kinds: Indexes
    targets: NDArray[np.float32]

    def take(self, rows: Indexes) -> "Lesson":
        return Lesson([self.texts[row] for row in rows], self.kinds[rows], self.targets[rows])


# Called once an epoch.
Lessons = Callable[[np.random.Generator], Lesson]


def join(*lessons: Lesson) -> Lesson:
    texts, kinds, targets = zip(*lessons, strict=True)
    return Lesson([text for part in texts for text in part], np.concatenate(kinds), np.concatenate(targets))


def _stances(scores: Tensor) -> Tensor:
    """Log-probabilities of each aspect's stances, "not mentioned" first."""
    return functional.pad(scores[:, outputs.ASPECT].unflatten(1, (len(ASPECTS), -1)), (1, 0)).log_softmax(2)


def _flag_loss(scores: Tensor, targets: Tensor) -> Tensor:
    flags = slice(outputs.ASPECT.start)
    stated = targets[:, outputs.ASPECT].unflatten(1, (len(ASPECTS), -1))
    stances = torch.cat([1 - stated.sum(2, keepdim=True), stated], 2)
    loss = functional.binary_cross_entropy_with_logits(scores[:, flags], targets[:, flags], reduction="sum")
    return loss - (stances * _stances(scores)).sum()


def loss(comment: Tensor, strongest: Tensor, targets: Tensor) -> Tensor:
    """The strongest clause must earn each label by itself too: that is what makes it evidence."""
    sentiment = functional.cross_entropy(
        comment[:, outputs.SENTIMENT], targets[:, outputs.SENTIMENT], reduction="sum"
    )
    lean = functional.binary_cross_entropy_with_logits(
        comment[:, outputs.LEAN], targets[:, outputs.LEAN], reduction="sum"
    )
    return 1.5 * sentiment + lean + 0.6 * _flag_loss(comment, targets) + 0.4 * _flag_loss(strongest, targets)


def _batches(texts: list[str], chars: int, rng: np.random.Generator) -> list[Indexes]:
    """Texts of like length together, about `chars` characters at a time."""
    cost = np.array([len(text) + 10 for text in texts])
    order = np.argsort(cost * rng.uniform(0.85, 1.15, len(cost)))
    batches = np.split(order, np.flatnonzero(np.diff(cost[order].cumsum() // chars)) + 1)
    return [batches[index] for index in rng.permutation(len(batches))]


def fit(
    network: nn.Module,
    lessons: Lessons,
    epochs: int,
    seed: int,
    rate: float = 3e-3,
    chars: int = 4000,
) -> None:
    rng = np.random.default_rng(seed)
    own = [value for name, value in network.named_parameters() if name == "own.weight"]
    dense = [
        value for name, value in network.named_parameters() if name != "own.weight" and value.requires_grad
    ]
    optimizers: list[torch.optim.Optimizer] = [torch.optim.AdamW(dense, rate, weight_decay=0.05, fused=True)]
    optimizers += [torch.optim.SparseAdam([value], rate) for value in own]
    network.train()
    for epoch in range(epochs):
        lesson = lessons(rng)
        batches = _batches(lesson.texts, chars, rng)
        total = 0.0
        for step, rows in enumerate(batches):
            done = (epoch + (step + 1) / len(batches)) / epochs
            batch = lesson.take(rows)
            value = loss(*network(batch.texts, batch.kinds), torch.from_numpy(batch.targets))
            (value * len(batches) / len(lesson.texts)).backward()
            nn.utils.clip_grad_norm_(dense, 3.0)
            for optimizer in optimizers:
                optimizer.param_groups[0]["lr"] = rate * min(done / 0.04, 1.02 - done)
                optimizer.step()
                optimizer.zero_grad()
            total += value.item()
        log.info("epoch %d: loss %.3f", epoch + 1, total / len(lesson.texts))
    network.eval()


@torch.no_grad()
def logits(network: nn.Module, texts: list[str], kinds: Indexes) -> NDArray[np.float32]:
    scores = torch.empty(len(texts), outputs.COMMENT_OUTPUTS)
    for rows in _batches(texts, 3000, np.random.default_rng(0)):
        scores[rows] = network([texts[row] for row in rows], kinds[rows])[0].float()
    return scores.numpy()


def predict(network: nn.Module, texts: list[str], kinds: Indexes) -> NDArray[np.float32]:
    """The network's opinion, in the form of targets."""
    scores = torch.from_numpy(logits(network, texts, kinds))
    out = scores.sigmoid()
    out[:, outputs.ASPECT] = _stances(scores)[:, :, 1:].exp().flatten(1)
    out[:, outputs.SENTIMENT] = scores[:, outputs.SENTIMENT].softmax(1)
    return out.numpy()
