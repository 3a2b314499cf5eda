"""Numbers, addresses and ids, in the ways that students write them. Every repeat is bounded or anchored."""

import re
from collections.abc import Iterator

_SPELLED = "零〇幺一二三四五六七八九壹贰叁肆伍陆柒捌玖"
_AS_DIGITS = str.maketrans(_SPELLED + "o", "0011234567891234567890")
_DIGIT = rf"[\d{_SPELLED}]"
# What may stand between groups of digits; the last two turn a digit into an emoji.
_GAP = r"[ \n\-‐‑–—−_.·•/~*()+\ufe0f\u20e3]"
_ANY_GAP = rf"(?:{_GAP}|[,、。])"
_UNIT = re.compile(r" ?(?:[字分元块个遍次倍年页题道米人名条%]|小时|公里|词|赞)")

# Figures and spelled digits apart, or a run would eat the end of 张三 and the start of 一直.
_RUN = re.compile("|".join(rf"[{digit}](?:{_GAP}{{0,3}}[{digit}]){{5,}}" for digit in (r"\d", _SPELLED)))
_MOBILE = re.compile(
    rf"(?<!\d)[1幺一壹]{_ANY_GAP}{{0,3}}[3-9三四五六七八九叁肆伍陆柒捌玖]"
    rf"(?:{_ANY_GAP}{{0,3}}(?:{_DIGIT}|o)){{9}}(?!\d)|(?<!\d)1[3-9]\d[*x]{{4}}\d{{4}}"
)
# B21030412, 2021K8009, an identity card's final X.
_CODE = re.compile(r"(?<![a-z0-9_])(?=[a-z0-9_]{0,30}[a-z])(?=(?:[a-z_]{0,20}[0-9]){6})[a-z0-9_]+")
# Cheers, laughter, counting and round numbers.
_PLAYFUL = re.compile(r"(\d)\1+|23+|[1-9]0+|(?:520|521|1314|6|100)+|0?1234567?8?9?(?:10|0)?|31415926\d*")
_YEAR, _DAY = r"(?:19|20)\d\d", r"[01]?\d[-./][0-3]?\d"
_DATE = re.compile(rf"(?:{_YEAR}[-–—~/ ]+{_YEAR}(?:[- ][123])?|(?:{_YEAR}[-./]{_DAY}[-–—~ ]*)+)(?: \d\d?)?")
# 3000-5000, 3.5 4.0 4.5
_AMOUNTS = re.compile(r"[1-9]\d{0,2}00(?:\D+[1-9]\d{0,2}00){1,3}|\d\d?\.\d+(?:[ /~-]+\d\d?\.\d+)*")

_AT = r"(?:@|艾特|[(\[]at[)\]]| at |#)"
_DOT = r"(?:[.。点]|[(\[]dot[)\]]| dot )"
_ENDING = r"(?:com|cn|net|org|edu)(?![a-z])"
_ID = r"[a-z0-9](?:[a-z0-9_.\-]{0,40}[a-z0-9_])?"
_EMAIL = re.compile(
    rf"(?<![a-z0-9_.+\-])[a-z0-9_.+\-]+(?: ?{_AT} ?(?:[a-z0-9\-]{{1,30}} ?{_DOT} ?){{1,4}}{_ENDING}"
    r"|@[a-z0-9\-]+(?:\.[a-z0-9\-]+)*)"
)
_HANDLE = re.compile(r"wxid_[a-z0-9_]+|@[a-z][a-z0-9_.\-]{3,}")

_CHAT = (
    "微信|威信|薇信|微x|v信|绿泡泡|扣扣|企鹅|抖音|快手|微博|小红书|知乎|b站|钉钉|飞书|邮箱|联系方式|[账帐]号|用户名"
    r"|(?<![a-z])(?:qq|vx|wx|weixin|wechat|e-?mail|telegram|tg|ins|id)(?![a-z])|[加+➕]我?[vq微薇威]|我的?[vq](?![a-z])"
)
_PHONE = r"电话|手机|座机|短号|号码|致电|(?<![a-z])(?:tel|phone)"
_LINK = r"(?:号码?|id|群|也?就?是|为|叫|is|搜索?|加我?|[ :=,\-—>→(\[【“\"'「]){0,6}"
_AFTER_CUE = [
    re.compile(pattern)
    for pattern in (
        rf"(?:{_CHAT}){_LINK}((?=[a-z0-9_.\-]{{5}}){_ID})",
        rf"(?:加我|联系我|找我|私我|私聊|有事[加找]|可以?加|请加|搜){_LINK}((?=[a-z]{{0,20}}[0-9_])(?=[a-z0-9_.\-]{{5}}){_ID})",
        # Further from the cue, it has to look like no ordinary word.
        rf"(?:{_CHAT})[^a-z0-9]{{0,12}}([a-z][a-z0-9.\-]{{2,30}}(?:_| ?[0-9]{{2}})[a-z0-9_\-]*)",
        rf"(?:{_CHAT}) ?: ?([^ \n,。!?;]{{2,12}})(?![^ \n,。!?;])",
        r"(?:主页|博客|空间)[^a-z0-9]{0,4}([a-z]+[:.][!-~]{6,200})",
        r"(?:学号[^\d ,。]{0,6}|[后末][两三四五六3-6]位[是为: ]{0,2})(\d{2,})",
        r"((?:\d{2,4}级 ?)?\d{1,4}班的? ?\d{1,2}号)",
        rf"(?:{_PHONE}){_LINK}({_DIGIT}(?:(?:{_GAP}|[x#]){{0,4}}{_DIGIT}){{4,20}})",
        rf"(?:(?<![教数大])学号|学籍号|考号|座位?号|卡号|证号|尾号|student ?(?:id|no|number))"
        rf"(?:[后末前][二两三四五六\d]位|尾数|尾号|末尾)?{_LINK}"
        rf"([a-z]{{0,4}}(?:\d|{_DIGIT}{{2}})(?:{_GAP}?(?:{_DIGIT}|[a-z])){{0,20}})",
        rf"(?:(?:{_CHAT})(?:名字?|昵称|号|id)|网名|我的?昵称) ?(?:叫做?|是|:) ?([^ \n,。!?;]{{1,16}})",
        rf"(?<![a-z0-9_.\-])({_ID}) ?[,(]?这?是我的?(?:{_CHAT}|{_PHONE}|学号)",
    )
]
_WORTH_A_LOOK = re.compile(rf"[a-z\d]|[{_SPELLED}]{_ANY_GAP}{{0,3}}[{_SPELLED}]|名|昵称|号")


def _is_personal(run: str, following: str) -> bool:
    groups = re.findall(r"\d+", run.translate(_AS_DIGITS))
    digits, longest = "".join(groups), max(map(len, groups))
    if _PLAYFUL.fullmatch(digits) or _DATE.fullmatch(run) or _AMOUNTS.fullmatch(run):
        return False
    if _UNIT.match(following) and longest <= 6 and len(digits) < 10:  # 3000-5000字
        return False
    if len(groups) == 1:
        return True
    # Short groups are marks, chapters or times, unless they spell out a long number digit by digit.
    if longest <= 2:
        return len(digits) >= 8 and longest == 1
    return len(digits) >= 7 and (longest > 3 or not re.search(r"(?<!\d)100(?!\d)|\.\d\d?(?!\d)", run))


def contact_spans(folded: str) -> Iterator[tuple[int, int]]:
    if not _WORTH_A_LOOK.search(folded):
        return
    for run in _RUN.finditer(folded):
        if _is_personal(run[0], folded[run.end() : run.end() + 3]):
            yield run.span()
    for code in _CODE.finditer(folded):
        if not _PLAYFUL.fullmatch(re.sub(r"\D", "", code[0])):
            yield code.span()
    for pattern in (_MOBILE, _EMAIL, _HANDLE):
        yield from (found.span() for found in pattern.finditer(folded))
    for pattern in _AFTER_CUE:
        yield from (found.span(1) for found in pattern.finditer(folded))
