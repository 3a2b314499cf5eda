"""What the teachers make of the practice texts, and how the student is given it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr
from torch import nn

from engine.reading import outputs
from engine.reading.encoding import Indexes
from training.augment import retype
from training.fit import Lesson, predict

# BERT is thirty times as slow as an LSTM, so it reads only the texts that those are least sure of.
BERT_CHARS = 4_000_000
BERT_SAY = 0.75
# Of the texts that BERT did not read, the share that the student is given in each epoch.
EASY_SHARE = 0.3

Arrays = dict[str, NDArray]


def opinions(lstms: Sequence[nn.Module], bert: nn.Module, texts: list[str], kinds: Indexes) -> Arrays:
    targets = np.mean([predict(lstm, texts, kinds) for lstm in lstms], axis=0)
    doubt = entr(targets[:, outputs.SENTIMENT]).sum(axis=1) + entr(targets[:, outputs.ALERT]).sum(axis=1)
    doubt += 0.2 * entr(targets[:, outputs.ASPECT]).sum(axis=1)
    cost = np.array([len(text) + 2 for text in texts])
    order = np.argsort(-doubt / cost**0.7)
    hard = order[cost[order].cumsum() <= BERT_CHARS]
    targets[hard] += BERT_SAY * (predict(bert, [texts[row] for row in hard], kinds[hard]) - targets[hard])
    return {"texts": np.array(texts), "kinds": kinds, "targets": targets, "hard": hard}


def practice(taught: Arrays, rng: np.random.Generator) -> Lesson:
    chosen = rng.random(len(taught["texts"])) < EASY_SHARE
    chosen[taught["hard"]] = True
    texts = [retype(text, rng) for text in taught["texts"][chosen].tolist()]
    return Lesson(texts, taught["kinds"][chosen], taught["targets"][chosen])
