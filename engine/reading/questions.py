"""What a form's question asks for: 互动 is praise under 最满意之处 and a complaint under 需要改进之处."""

import re
from functools import lru_cache

from engine.text.normalize import normalize

GENERAL, STRENGTHS, IMPROVEMENTS = KINDS = range(3)

_FAULTS = re.compile(
    r"改进|改善|改正|改变|不足|缺点|缺陷|欠缺|短板|弱点|薄弱|不太?满|不太?喜欢|不好|有待|[需待应要可]要?以?(提高|提升|加强|完善|调整)"
    r"|(存在|哪些|什么|主要)的?问题|吐槽|批评|improv|weak|dislike|least|worst|\bcons\b"
)
_MERITS = re.compile(
    r"优点|长处|亮点|优势|特色|可取|(?<![不太])(满意|喜欢|欣赏|认可)(?![度程吗])|做得.?好|值得(肯定|推广|保持|称赞)|好的(方面|地方)"
    r"|收获|表扬|优缺|strength|\blike|\bbest\b|\bpros\b"
)
_ADVICE = re.compile(r"建议|意见|期望|希望|suggest|advice")
_ANYTHING = re.compile(r"评价|评语|评论|看法|感受|感想|留言|想说|是否|comment|feedback")


@lru_cache(maxsize=4096)
def question_kind(question: str) -> int:
    text = normalize(question)
    merits, faults = bool(_MERITS.search(text)), bool(_FAULTS.search(text))
    if _ADVICE.search(text):
        faults = faults or merits or not _ANYTHING.search(text)
    if merits == faults:
        return GENERAL
    return STRENGTHS if merits else IMPROVEMENTS
