"""The features that a model selected, and what each one tells."""

import numpy as np
import pandas as pd

from engine.bayes.features import Features, Featurizer, Indexes
from engine.bayes.model import Model
from engine.bayes.tally import count


def informative_words(
    model: Model, featurizer: Featurizer, features: Features, label: Indexes
) -> pd.DataFrame:
    """A row a feature, the highest selection score first. `features` and `label` are those it was fitted on.

    `ratio` is P(t|c) of the class `favours` over that of the class where t is least likely.
    """
    method = model.words.method
    tally = count(features, label, model.classes, method)
    used = model.words.weight[tally.seen] > 0
    columns = tally.seen[used]
    table = model.words.log_likelihood[:, columns]
    words = pd.DataFrame(
        {
            "word": featurizer.names(method, features.keys[columns]),
            "score": tally.selection_scores(method)[used],
            "favours": model.classes[table.argmax(axis=0)],
            "ratio": np.exp(np.ptp(table, axis=0)),
            "comments": tally.holding.sum(axis=0)[columns].astype(int),
            "in_lexicon": features.in_lexicon[columns],
        }
    )
    return words.sort_values("score", ascending=False, kind="stable", ignore_index=True)
