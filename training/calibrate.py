"""Thresholds and the confidence's temperature, chosen on the tuning comments and folded into the weights."""

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from engine.reading import Reader, outputs
from engine.reading.encoding import Vocabulary
from engine.reading.network import Floats, Network
from engine.reading.storage import Model
from training.labelled import targets
from training.material import Material

# Conduct, distress and safety: a miss costs far more than a false alarm, so the threshold is as low as
# these shares of flagged comments allow.
SERIOUS = slice(outputs.ALERT.start, outputs.ALERT.stop - 1)
MOOC_FLAGGED = 0.0004  # the student has practised on these, and flags several times as many new ones
HARMLESS_FLAGGED = 0.04  # of the written comments, of which about a sixth are look-alikes
# An insult is flagged from one chance in three.
ABUSE_SHIFT = float(np.log(2))
# A comment that leans neither way comes with few stars more often than praise does.
LEAN_SHIFT = -0.35
_SHIFTS = np.linspace(-1, 1.5, 26)


def _best_shift(scores: Floats, stated: Floats, right: Floats) -> float:
    """The shift that gives the best F1, where `right` marks the scores that would be correct claims."""

    def f1(shift: float) -> float:
        claimed = scores + shift > 0
        return 2 * (claimed * right).sum() / (claimed.sum() + stated.sum())

    # Averaged with its neighbours, so that a few comments cannot pick a lucky spot.
    return _SHIFTS[np.convolve([f1(shift) for shift in _SHIFTS], np.hanning(9), "same").argmax()]


def calibrate(weights: dict[str, Floats], vocabulary: Vocabulary, material: Material) -> dict[str, Floats]:
    reader = Reader(Model("", vocabulary, Network(weights)))
    examples = [*material.tuning.real, *material.tuning.written]
    texts = [example.text for example in examples]
    scores = reader.scores(texts, [example.question for example in examples])
    truth = targets(examples)

    shifts = np.zeros(outputs.CLAUSE_OUTPUTS, dtype=np.float32)
    suggests = truth[:, outputs.SUGGESTION]
    shifts[outputs.SUGGESTION] = _best_shift(scores[:, outputs.SUGGESTION], suggests, suggests)
    stances, stated = (table[:, outputs.ASPECT].reshape(-1, 3) for table in (scores, truth))
    right = stated[np.arange(len(stated)), stances.argmax(axis=1)]
    shifts[outputs.ASPECT] = _best_shift(stances.max(axis=1), stated, right)

    mooc = reader.scores(material.corpus.loc[material.corpus["teacher"].isna(), "text"].tolist())
    harmless = scores[len(material.tuning.real) :][~truth[len(material.tuning.real) :, SERIOUS].any(axis=1)]
    shifts[SERIOUS] = -max(
        np.quantile(table[:, SERIOUS].max(axis=1), 1 - share)
        for table, share in ((mooc, MOOC_FLAGGED), (harmless, HARMLESS_FLAGGED))
    )
    shifts[SERIOUS.stop] = ABUSE_SHIFT

    def surprise(scale: float) -> float:
        return -(
            truth[:, outputs.SENTIMENT] * log_softmax(scale * scores[:, outputs.SENTIMENT], axis=1)
        ).sum()

    scales = np.ones(outputs.COMMENT_OUTPUTS, dtype=np.float32)
    scales[outputs.SENTIMENT] = minimize_scalar(surprise, bounds=(0.3, 3)).x
    bias = weights["comment_out.bias"] * scales
    bias[outputs.LEAN] += LEAN_SHIFT
    return weights | {
        "clause_out.bias": weights["clause_out.bias"] + shifts,
        "comment_out.weight": weights["comment_out.weight"] * scales,
        "comment_out.bias": bias,
    }
