"""Which comments may count for or against a teacher."""

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.insights.groups import Groups
from engine.insights.quoting import substantive
from engine.labels import ASPECTS, COMPLAINTS
from engine.text.duplicates import near_copy_groups

TEACHING = ("attitude", "content", "delivery", "interaction", "outcome")
# Mostly a matter of how strict the teacher is, which earns neither blame nor credit ...
DEMANDS = ("workload", "assessment")
# ... unless the words are about feedback on the work or about fairness, and not about strictness too.
_DUTIES = (
    "批[改阅閱]|反[馈饋]|[讲講点點][评評]|[不没沒未][改批讲講][过過]?作[业業]|作[业業].{0,4}[不没沒未][改批讲講]"
    "|公[平正]|偏[心袒]|[区區][别別][对對]待|透明|[标標][准準].{0,3}(?:不一|模糊|明|清)|看心情|[凭憑]印象"
)
_STRICTNESS = "[严嚴]|分.{0,3}[低高]|[压壓]分|太[多难難]"
# For complaints in which no aspect was found. In doubt, a teacher is not blamed.
_EXCUSABLE = (
    "[给給打评評压壓扣]分|分[数數低]|[绩績][点點杀殺]|成[绩績]|[挂掛]科|考[试試核]|[点點]名|作[业業]|任[务務]|[报報]告"
    "|教室|空[调調]|座位|[设設][备備]|[仪儀]器|投影|[话話]筒|平台|[网網][络絡速]|教材|[课課][时時表]|排[课課在]|早八|校[区區]"
    "|音[响響箱]|[视視][频頻]|坐不下|班太大|人太多|[机機]房|屏幕|[学學]分"
)


def _beyond_strictness(texts: pd.Series) -> pd.Series:
    found = texts.str.contains(_DUTIES)
    found[found] = ~texts[found].str.contains(_STRICTNESS)
    return found


def fair_marks(comments: pd.DataFrame) -> pd.DataFrame:
    """For each comment:

    complaint                 it complains of the teaching, or of the course as a whole
    attitude ... assessment   it is such a complaint, and faults this aspect
    excused                   it complains only of conditions, or of how strict marks and workload are
    praise                    it praises some aspect of the teaching, and is no such complaint
    """
    said = substantive(comments)
    complains = said & comments["sentiment"].isin(COMPLAINTS)
    beyond = _beyond_strictness(comments["text"])

    def held(stance: str) -> pd.DataFrame:
        taken = {aspect: comments[aspect] == stance for aspect in (*TEACHING, *DEMANDS)}
        return pd.DataFrame(taken | {aspect: taken[aspect] & beyond for aspect in DEMANDS})

    faults = held("negative")
    # A complaint that faults no aspect is a verdict on the whole, unless it brings up one that is excused.
    excusable = [comments[name].isin(["negative", "neutral"]) for name in ASPECTS if name not in TEACHING]
    general = complains & ~faults.any(axis=1) & ~np.any(excusable, axis=0)
    general[general] = beyond[general] | ~comments["text"][general].str.contains(_EXCUSABLE)
    complaint = complains & faults.any(axis=1) | general
    praises = said & comments["sentiment"].isin(["positive", "mixed"]) & held("positive").any(axis=1)
    return pd.DataFrame(
        {
            "complaint": complaint,
            **{aspect: faults[aspect] & complaint for aspect in faults},
            "excused": complains & ~complaint,
            "praise": praises & ~complaint,
        }
    )


def repeats(data: Dataset, marked: pd.Series, subject: str) -> pd.Series:
    """Of the marked comments, the long ones that copy an earlier one on the same subject in the same term."""
    comments = data.comments.loc[marked, ["response", "text"]]
    numbers, texts = pd.factorize(comments["text"])
    copies = pd.DataFrame(
        {
            "text": near_copy_groups(texts.tolist())[numbers],
            "about": Groups(data.responses, ["term", subject]).number[comments["response"]],
        },
        index=comments.index,
    )
    return (copies.duplicated() & (copies["text"] >= 0)).reindex(data.comments.index, fill_value=False)
