"""Each reason to list a teacher is one function, which tests all teachers at once."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.insights.credibility import Floats, discoveries, excess, normal_above, shrunk, with_odds
from engine.insights.fairness import DEMANDS, TEACHING, repeats
from engine.insights.groups import ratio
from engine.insights.hearing import Hearing
from engine.insights.scores import common_scale, percent_marks, percent_scores
from engine.labels import ASPECTS

# Both out of 100.
HIGH_SCORE = 90
SCORE_FALL = 3.0
# Changes in score are never taken to be more exact than this, however alike the scores are.
_LEAST_ERROR = 0.5
_MAD_TO_SD = 1.4826


class Finding(NamedTuple):
    subject: int  # a group of `Hearing.subjects`
    kind: str
    title: str
    text: str
    weight: float  # the shrunk excess, as a share
    behind: NDArray[np.bool_]  # marks comments of this kind, of all subjects


def _above_peers(
    now: Hearing, kind: str, marks: Mapping[tuple[str, str], pd.Series], trials: NDArray[np.bool_], who: str
) -> Iterator[Finding]:
    """`marks` is keyed by a title and by what those students did."""
    counts, size, peers = now.tally(list(marks.values()), trials)
    usual = np.where(now.enough[:, None], peers.share, np.nan)
    found = excess(*np.broadcast_arrays(counts, size[:, None], usual, peers.size[:, None]))
    among = trials[now.data.comments["response"].to_numpy()]
    for column, ((title, deed), marked) in enumerate(marks.items()):
        behind = marked.to_numpy() & among
        for row in np.flatnonzero(found[:, column]).tolist():
            count = counts[row, column]
            text = (
                f"{size[row]:.0f} 名{who}中有 {count:.0f} 名{deed}（{count / size[row]:.0%}），"
                f"{peers.circle[row]}的其他{'课程' if now.subject == 'course' else '教师'}"
                f"为 {usual[row, column]:.0%}。"
            )
            yield Finding(row, kind, title, text, found[row, column], behind)


def many_complaints(now: Hearing) -> Iterator[Finding]:
    marks = {("批评偏多", "对教学提出批评"): now.marks["complaint"]}
    return _above_peers(now, "complaints", marks, now.writers, "写了评语的学生")


def weak_aspects(now: Hearing) -> Iterator[Finding]:
    names = {aspect: ASPECTS[aspect] for aspect in TEACHING} | dict(
        zip(DEMANDS, ("作业反馈", "考核公平"), strict=True)
    )
    marks = {(f"{name}薄弱", f"批评{name}"): now.marks[aspect] for aspect, name in names.items()}
    return _above_peers(now, "aspect", marks, now.writers, "写了评语的学生")


def high_scores_with_negative_words(now: Hearing) -> Iterator[Finding]:
    negative = now.marks["complaint"] & (now.data.comments["sentiment"] == "negative")
    marks = {("高分差评", "写的是负面评语"): negative}
    high = now.writers & (percent_scores(now.data.responses) >= HIGH_SCORE)
    return _above_peers(now, "disagreement", marks, high, f"评分不低于满分 {HIGH_SCORE}% 的学生")


def much_praise(now: Hearing) -> Iterator[Finding]:
    praise = now.marks["praise"] & ~repeats(now.data, now.marks["praise"], now.subject)
    counts, size, peers = now.complaints
    blameless = ratio(counts[:, 0], size) <= peers.share[:, 0]
    found = _above_peers(
        now, "praise", {("好评突出", "具体称赞了教学"): praise}, now.writers, "写了评语的学生"
    )
    return (finding for finding in found if blameless[finding.subject])


def _earlier(now: Hearing, before: Hearing, values: Floats) -> Floats:
    """The earlier term's values in the order of this term's subjects; NaN where either has too few."""
    values = pd.Series(np.where(before.enough, values, np.nan), index=before.keys).reindex(now.keys)
    return np.where(now.enough, values, np.nan)


def more_complaints_than_before(now: Hearing, before: Hearing) -> Iterator[Finding]:
    counts, size, peers = now.complaints
    old_counts, old_size, old_peers = before.complaints
    was = _earlier(now, before, ratio(old_counts[:, 0], old_size))
    # A rise that the peers share, as after a new question on the form, is not the teacher's.
    usual = np.clip([peers.share[:, 0], _earlier(now, before, old_peers.share[:, 0])], 0.01, 0.99)
    odds = usual / (1 - usual)
    expected = np.fmax(with_odds(was, np.fmax(odds[0] / odds[1], 1)), was + usual[0] - usual[1]).clip(max=1)
    found = excess(counts[:, 0], size, expected, _earlier(now, before, old_size))
    behind = now.marks["complaint"].to_numpy()
    for row in np.flatnonzero(found).tolist():
        text = (
            f"对教学提出批评的学生从上学期（{before.term}）的 {was[row]:.0%} "
            f"升到 {counts[row, 0] / size[row]:.0%}（{size[row]:.0f} 名中有 {counts[row, 0]:.0f} 名）。"
        )
        yield Finding(row, "fall", "批评增多", text, found[row], behind)


def _mean_scores(hearing: Hearing) -> tuple[Floats, Floats, Floats]:
    """Each subject's mean out of 100, the variance of that mean, and the number of scores."""
    marks = percent_marks(hearing.data.responses)
    scores = pd.Series(marks).mask(hearing.set_aside).groupby(hearing.subjects.number)
    mean, variance, size = scores.mean(), scores.var(), scores.count()
    # A few students who happen to agree are no more exact than most.
    variance = np.fmax(variance, variance.mean())
    return mean.to_numpy(), ratio(variance, size), size.to_numpy(float)


def lower_score_than_before(now: Hearing, before: Hearing) -> Iterator[Finding]:
    mean, variance, size = _mean_scores(now)
    was, old_variance, _ = (_earlier(now, before, values) for values in _mean_scores(before))
    change = pd.Series(was - mean)
    if change.isna().all():
        return
    fall = (change - max(change.median(), 0)).to_numpy()
    # Whole classes differ from term to term, beyond what their size explains.
    spread = max(_MAD_TO_SD * (change - change.median()).abs().median(), _LEAST_ERROR)
    p = normal_above(fall / np.fmax(np.sqrt(variance + old_variance), spread))
    estimate = shrunk(fall, size, 0)
    unit = common_scale(now.data.responses) / 100
    behind = now.marks["complaint"].to_numpy()
    for row in np.flatnonzero(discoveries(p) & (estimate >= SCORE_FALL)).tolist():
        text = (
            f"平均分从上学期（{before.term}）的 {was[row] * unit:.2f} 降到 {mean[row] * unit:.2f}"
            "（未去除高低分；只抱怨条件或松紧者的个人评分不计）。"
        )
        yield Finding(row, "fall", "评分下降", text, estimate[row] / 100, behind)
