"""The words that mark praise and complaint."""

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.insights.quoting import quotable, substantive
from engine.text.lexicon import BUNDLED, Lexicons
from engine.text.negation import negated
from engine.text.words import stop_words, tokenize

# Of each side. A share of 5% is then known to within about half a point.
MOST_READ = 6000
FEWEST_COMMENTS = 2
LEAST_RATIO = 2
# 扎实 tells a reader more than 很多, though both may set praise apart.
LISTED_WEIGHT = 4
_SIGNS = {"positive": 1, "negative": -1}
_OTHER = {"positive": "negative", "negative": "positive"}


def comment_counts(texts: list[str], lexicons: Lexicons) -> pd.Series:
    """How many of the texts hold each word. A denied word counts with its negator, or not at all."""
    tokens = tokenize(texts, lexicons)
    negators = set(lexicons.words("negators"))
    fillers = stop_words(lexicons).union(negators, lexicons.words("degree"), lexicons.words("contrast"))
    denied = negated(tokens, lexicons, reach=2)
    joined = denied & np.roll(tokens.among(negators), 1) & (np.roll(tokens.end, 1) == tokens.start)
    words = np.array(tokens.vocabulary, dtype=object)[tokens.word]
    words[joined] = np.roll(words, 1)[joined] + words[joined]
    kept = ~tokens.among(fillers) & (joined | ~denied)
    counts = (
        pd.DataFrame({"text": tokens.text[kept], "word": words[kept]})
        .drop_duplicates()["word"]
        .value_counts()
    )
    return counts[np.array([len(word) > 1 and not word.isdigit() for word in counts.index], dtype=bool)]


def marking_words(data: Dataset, lexicons: Lexicons = BUNDLED, top: int = 10) -> pd.DataFrame:
    """For positive and for negative comments, the words that are common there and rare on the other side.

    Columns: sentiment, word, share (of that side's comments; largest first), other_share, sampled. Words are
    chosen by p * log(p / q), their part in the divergence of the two sides, with more weight where the
    sentiment lexicon agrees. Mixed comments hold both sides and are left out.
    """
    comments = data.comments[["sentiment", "text"]][quotable(data) & substantive(data.comments)]
    sides = {side: comments["text"][comments["sentiment"] == side] for side in _OTHER}
    read = {side: texts.sample(min(len(texts), MOST_READ), random_state=0) for side, texts in sides.items()}
    counts = pd.DataFrame({side: comment_counts(texts.tolist(), lexicons) for side, texts in read.items()})
    counts = counts.fillna(0).sort_index()
    sizes = pd.Series({side: len(texts) for side, texts in read.items()})
    shares, smoothed = counts / sizes.clip(lower=1), (counts + 0.5) / (sizes + 1)

    def marking(side: str) -> pd.DataFrame:
        other = _OTHER[side]
        fit = (counts[side] >= FEWEST_COMMENTS) & (shares[side] >= LEAST_RATIO * shares[other])
        listed = [entry[0] for entry in lexicons.entries("sentiment") if float(entry[1]) * _SIGNS[side] > 0]
        weight = np.where(counts.index.isin(listed), LISTED_WEIGHT, 1)
        best = (weight * shares[side] * np.log(smoothed[side] / smoothed[other]))[fit].nlargest(top).index
        words = shares[side][best].sort_values(ascending=False, kind="stable").index
        found = pd.DataFrame({"share": shares[side][words], "other_share": shares[other][words]})
        return found.assign(sentiment=side, sampled=len(sides[side]) > MOST_READ).reset_index(names="word")

    return pd.concat(map(marking, _OTHER), ignore_index=True)
