"""The network of `engine/reading/network.py` in PyTorch, and its larger, recurrent teacher."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from engine.reading.encoding import Batch, Indexes, Vocabulary, encode
from engine.reading.outputs import CLAUSE_OUTPUTS, COMMENT_OUTPUTS
from engine.reading.questions import KINDS

# How often a character, a pair or a triple is hidden in training.
GRAM_DROPOUT = np.array([[0.03], [0.2], [0.35]])
DROPOUT = 0.15


def _windows(rows: Tensor) -> list[Tensor]:
    padded = functional.pad(rows, (0, 0, 1, 1))
    return [padded[:-2], rows, padded[2:]]


def _pool(mode: str, rows: Tensor, first: Indexes, count: Indexes) -> Tensor:
    offsets = count.cumsum() - count
    members = np.arange(count.sum()) + np.repeat(first - offsets, count)
    return functional.embedding_bag(torch.from_numpy(members), rows, torch.from_numpy(offsets), mode=mode)


def _except(rows: Tensor, blank: Indexes) -> Tensor:
    return rows * torch.ones(len(rows), 1).index_fill(0, torch.from_numpy(blank), 0)


class Student(nn.Module):
    """An n-gram's embedding is a projection of its fixed `features` plus a learned part of its own."""

    def __init__(self, vocabulary: Vocabulary, features: Tensor, chars: int = 64, cells: int = 96) -> None:
        super().__init__()
        self.vocabulary, self.features = vocabulary, features
        self.project = nn.Linear(features.shape[1], chars, bias=False)
        nn.init.normal_(self.project.weight, std=0.3)
        self.own = nn.Embedding.from_pretrained(torch.zeros(len(features), chars), freeze=False, sparse=True)
        self.near = nn.Linear(3 * chars, cells)
        self.far = nn.Linear(3 * cells, cells)
        self.question = nn.Parameter(torch.zeros(len(KINDS), cells))
        self.clause = nn.Linear(cells, 128)
        self.clause_out = nn.Linear(128, CLAUSE_OUTPUTS)
        nn.init.constant_(self.clause_out.bias, -3)
        self.context = nn.Linear(3 * 128, 128)
        self.comment = nn.Linear(2 * 128, 192)
        self.comment_out = nn.Linear(192, COMMENT_OUTPUTS)

    def embedding(self, rows: Tensor) -> Tensor:
        return (self.project(self.features[rows]) + self.own(rows)) * (rows > 0)[:, None]

    def _drop(self, rows: Tensor) -> Tensor:
        return functional.dropout(rows, DROPOUT, self.training)

    def _widen(self, cells: Tensor, batch: Batch) -> Tensor:
        return self.far(torch.cat(_windows(cells), 1)).relu()

    def forward(self, texts: list[str], kinds: Indexes) -> tuple[Tensor, Tensor]:
        """The comments' outputs, and those of their strongest clauses alone."""
        batch = encode(texts, self.vocabulary)
        grams = batch.grams
        if self.training:
            grams = grams * (torch.rand(grams.shape).numpy() > GRAM_DROPOUT)
        used, places = np.unique(grams.T, return_inverse=True)
        table = self.embedding(torch.from_numpy(used).long())
        chars = functional.embedding_bag(torch.from_numpy(places.reshape(-1, 3)), table, mode="sum")
        near = self.near(torch.cat(_windows(chars), 1))
        cells = _except(near.unflatten(0, (-1, 2)).amax(1).relu(), batch.gaps)
        cells = cells + self._widen(cells, batch)
        pooled = self._drop(_pool("max", cells, batch.first_cell, batch.cell_count))
        clauses = self.clause(pooled + self.question[kinds[batch.owner]]).relu()

        runs = batch.first_clause, batch.clause_count
        strongest = _pool("max", self.clause_out(clauses), *runs)
        before, _, after = _windows(clauses)
        last = batch.first_clause + batch.clause_count - 1
        beside = torch.cat([_except(before, batch.first_clause), clauses, _except(after, last)], 1)
        clauses = clauses + self.context(beside).relu()
        whole = torch.cat([_pool("max", clauses, *runs), _pool("mean", clauses, *runs)], 1)
        comment = self.comment_out(self.comment(self._drop(whole)).relu())
        return comment + functional.pad(strongest, (0, COMMENT_OUTPUTS - CLAUSE_OUTPUTS)), strongest

    @torch.no_grad()
    def arrays(self) -> dict[str, NDArray[np.float32]]:
        """The weights as `engine.reading.network.Network` takes them."""
        out = {"embedding": self.embedding(torch.arange(len(self.features))), "question": self.question}
        for name, layer in self.named_children():
            if isinstance(layer, nn.Linear) and layer is not self.project:
                out |= {f"{name}.weight": layer.weight.T, f"{name}.bias": layer.bias}
        return {name: np.ascontiguousarray(value.detach().numpy()) for name, value in out.items()}


class Teacher(Student):
    """Too slow to ship: an LSTM lets each cell see the whole comment."""

    def __init__(self, vocabulary: Vocabulary, features: Tensor) -> None:
        super().__init__(vocabulary, features, chars=128, cells=224)
        self.far = nn.LSTM(224, 112, batch_first=True, bidirectional=True)

    def _widen(self, cells: Tensor, batch: Batch) -> Tensor:
        first = batch.first_cell[batch.first_clause]
        steps = first[:, None] + np.arange((batch.gaps - first).max() + 1)
        padded = cells[torch.from_numpy(np.minimum(steps, batch.gaps[:, None]))]
        return self.far(self._drop(padded))[0][torch.from_numpy(steps <= batch.gaps[:, None])]
