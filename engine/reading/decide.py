"""From the network's outputs to labels."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.classifier import Verdicts
from engine.labels import ALERTS, ASPECTS, SENTIMENTS, STANCES
from engine.reading import outputs
from engine.reading.encoding import Indexes
from engine.reading.network import Activations, Floats

# The range that each sentiment's polarity may take, so that the two never contradict each other.
_POLARITY_RANGE = np.array([(0.05, 1), (-1, -0.05), (-0.75, 0.75), (-0.5, 0.5), (0, 0)])
# How far below even odds a label is still worth attaching to a clause.
_DOUBT = 0.5


def probabilities(scores: Floats) -> NDArray[np.float64]:
    """Of each sentiment."""
    logits = scores[:, outputs.SENTIMENT].astype(np.float64)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def verdicts(scores: Floats) -> Verdicts:
    chances = probabilities(scores)
    best = chances.argmax(axis=1)
    polarity = np.clip(np.tanh(scores[:, outputs.LEAN] / 2), *_POLARITY_RANGE[best].T)
    return Verdicts(np.array(list(SENTIMENTS))[best], polarity.round(3), chances.max(axis=1).round(3))


def stance_scores(scores: Floats) -> Floats:
    """(rows, aspects, stances but "")."""
    return scores[:, outputs.ASPECT].reshape(len(scores), len(ASPECTS), 3)


def stances(scores: Floats) -> Indexes:
    """For each aspect, an index into STANCES."""
    stated = stance_scores(scores)
    return np.where(stated.max(axis=2) > 0, stated.argmax(axis=2) + 1, 0)


def labels(scores: Floats) -> pd.DataFrame:
    """Every label, in the columns that `engine.dataset` names."""
    names = pd.Index(STANCES)
    return pd.DataFrame(
        {
            **verdicts(scores)._asdict(),
            **{aspect: names.take(codes) for aspect, codes in zip(ASPECTS, stances(scores).T, strict=True)},
            "suggestion": scores[:, outputs.SUGGESTION] > 0,
            **dict(zip(ALERTS, scores[:, outputs.ALERT].T > 0, strict=True)),
        }
    )


def clause_polarity(scores: Floats) -> NDArray[np.float64]:
    """The chance that a clause praises, less the chance that it complains."""
    praise, complaint = np.tanh(scores[:, [outputs.PRAISE, outputs.COMPLAINT]].astype(np.float64) / 2).T
    return (praise - complaint) / 2


def clause_labels(found: Activations, owner: Indexes) -> tuple[NDArray, ...]:
    """Each clause's polarity, main aspect (from 1; 0 for none), stance on it, and whether it suggests.

    A clause keeps only what its whole comment bears out: the thanks in a sarcastic comment is no praise.
    """
    borne_out = np.minimum(found.clause, found.comment[owner, : outputs.CLAUSE_OUTPUTS] + _DOUBT)
    stated = borne_out[:, outputs.ASPECT]
    aspect, stance = np.divmod(stated.argmax(axis=1), 3)
    named = stated.max(axis=1) > -_DOUBT
    suggests = borne_out[:, outputs.SUGGESTION] > 0
    return clause_polarity(borne_out), (aspect + 1) * named, (stance + 1) * named, suggests
