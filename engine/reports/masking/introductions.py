"""Where writers say who they are. Only that part goes, since many type no punctuation after it."""

import re
from collections.abc import Iterable, Iterator

# Surnames that hardly ever begin an ordinary word, and the others.
_PLAIN = "王李张刘陈杨赵吴徐孙朱郭郑韩冯邓曹彭肖萧潘袁蔡蒋杜魏吕沈姚卢崔谭廖贾韦邹孟秦邱侯薛郝邵龚覃闫阎尹冯詹倪聂岳俞"
_AMBIGUOUS = (
    "黄周马胡林何高罗梁谢宋唐许曾田董于余叶程苏丁任姜钟陆汪范金石夏付傅方白熊江段雷龙史陶黎贺顾毛万钱严武"
    "戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜庄章鲁翟殷申耿关兰焦左柳甘祝包宁尚符舒阮柯纪梅童凌毕季裴霍"
    "涂苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶牟艾尤阳穆卓古吉缪简项连芦麦褚娄窦戚岑景党宫费卜冷"
)
_GIVEN = r"(?:(?![的了得地是很不都也就在和吗吧呢啊呀们我你他她这那老同])[一-鿿x*]){1,2}"
_SURE_NAME = rf"(?:欧阳|司马|上官|诸葛|慕容|皇甫|令狐|夏侯|司徒|[{_PLAIN}]){_GIVEN}"
_STOP = r" \n,.。!?;:~…、()"
_END = rf"(?=[{_STOP}啊呀哦]|$|同学|学号|电话|手机|微信|qq|[0-9]|老师(?!的))"
# 高兴 and 周一 look like names, so such a surname counts only where the phrase ends with the name.
_NAME = rf"(?:{_SURE_NAME}|[{_AMBIGUOUS}小]{_GIVEN}{_END})"

_POST = (
    "[课科]代表|[副正]?班长|学委|(?:学习|生活|体育|文艺|文体|心理|纪律|宣传|组织|劳动)委员|体委|团?支书|班委|班干部?"
    "|小?组长|队长|[寝宿]?[室舍]长|助教|学生会(?:主席|干部|干事)|部长|社长|信息员|负责人"
)
_STANDING = (
    "(?:留学|交换|交流|重修|插班|旁听|转专业|专升本|特长|体育|艺术|复读|预科|降级|留级|辅修|少数民族|港澳台)的?(?:学生|同学|生)"
    "|退[伍役](?:军人|士兵|学生|复学)?|[男女](?:生|同学|孩子?)|第[一二三1-3]名"
)
_CLASS = (
    r"(?:[0-9一二三四五六七八九十]{1,6}|[a-f])\)?班|[0-9]{2,4}[级届]|第?[0-9一二三四五六七八九十]{1,2}小?组"
)
_ORIGIN = rf"(?:{_CLASS}|学院|专业|(?<![关联体])系|宿舍|寝室|[0-9]号)(?:的?(?:一[名个位])?(?:学生|同学)|的)?"
_WORDS = rf"[^{_STOP}]"
_INSIDE = (
    rf"(?:(?!老师[^的]|觉得|认为|感觉|希望|建议|因为|喜欢|真的|为了|[想听看被跟和]|我(?!们))[^ \n,.。!?;:~…])"
)
_WHO = rf"(?:{_POST}|{_STANDING}|{_ORIGIN})"
_I_AM = r"(?:我|本人|俺|鄙人|在下)(?:就|也|还|正|自己|本人)?(?:是|系|作为|身为|担任|当了?|来自)"

_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        # 我是计科2班的课代表张三
        rf"(?:{_I_AM}|本人)[ :]?{_INSIDE}{{0,20}}{_WHO}(?:[ ,]?{_SURE_NAME}|{_NAME})?",
        # 作为 also introduces courses and teachers, so it needs a post or a standing.
        rf"(?:作为|身为){_INSIDE}{{0,14}}(?:{_POST}|{_STANDING}|(?:{_CLASS})的{_WORDS}{{0,3}}(?:学生|同学|一员))(?:{_NAME})?",
        rf"我这个(?:{_POST})|(?:{_POST})(?:本人|就是我)",
        # 我是那个总坐第一排的
        rf"{_I_AM}{_INSIDE}{{0,8}}?(?:那个|那位|唯一|坐在?|第.排|最后一排|重修|转专业|转来|休学|复学)"
        rf"(?:{_WORDS}{{0,24}}?(?:学生|同学|[男女]生|的人)|{_WORDS}{{0,24}})",
        rf"{_I_AM}[ :]?(?:[你您]的?)?(?:学生)?{_NAME}",
        rf"本人[ :]?{_SURE_NAME}",
        rf"(?:(?<![把让给对])我|本人)的?(?:名字)?(?:叫做?|名叫)(?![他她你您了不老同好过来去到醒苦它们人])[ :]?"
        rf"(?:[a-z]+(?: [a-z]+)?|[一-鿿·]{{2,4}}{_END}|[一-鿿]{{2,3}})",
        rf"(?:我的?名字是|(?<![师的])姓名[ :是]|署名:|评价人:|填写人:|学生:(?={_NAME})) ?[一-鿿·]{{2,4}}|我姓[一-鿿]",
        # Signatures, and classmates by name.
        rf"(?:{_CLASS}|{_POST})的? ?{_SURE_NAME}{_END}",
        rf"(?:——|--|(?<![a-z])by|来自|学生)[ :]?(?:{_WORDS}{{0,12}}{_WHO} ?)?{_NAME}(?=[{_STOP}]*$)",
        rf"(?:——|--|来自) ?{_WORDS}{{0,12}}(?:{_POST}|{_CLASS})(?=[{_STOP}]*$)",
        rf"(?:{_SURE_NAME}|[{_AMBIGUOUS}]{_GIVEN}) ?敬上|(?<![主紧一几这那每]){_SURE_NAME}(?=同学)",
        r"my name is [a-z]+(?: [a-z]+)?|i(?: a|['’])m (?:the|your) (?:class )?(?:monitor|rep(?:resentative)?)\b",
    )
]
_WORTH_A_LOOK = re.compile(
    rf"{_I_AM}|本人|[作身]为|我这个|我叫|名[字叫]|姓|署名|人:|学生:|班|[级届组]|{_POST}|——|--|by|来自|敬上|name|i a?m|i['’]m"
    rf"|学生 ?[{_PLAIN}{_AMBIGUOUS}]|[{_PLAIN}]..?同学"
)
_LABEL = r"(?:[ ,:(]|学号|电话|手机号?|微信号?|qq号?|是)*"
_NAME_BEFORE = re.compile(rf"(?:{_SURE_NAME}|(?<![一-鿿])(?!联系|电话)[{_AMBIGUOUS}]{_GIVEN})(?={_LABEL}$)")
_NAME_AFTER = re.compile(rf"[ ,)]{{0,2}}((?:{_SURE_NAME}|[{_AMBIGUOUS}]{_GIVEN})(?<!谢谢))(?=[{_STOP}]|$)")


def introduction_spans(folded: str) -> Iterator[tuple[int, int]]:
    if _WORTH_A_LOOK.search(folded):
        for pattern in _PATTERNS:
            yield from (found.span() for found in pattern.finditer(folded))


def names_beside(folded: str, spans: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """A name next to a number is the number's owner: 张三 2021030412."""
    for start, end in spans:
        if before := _NAME_BEFORE.search(folded, max(start - 12, 0), start):
            yield before.span()
        if after := _NAME_AFTER.match(folded, end):
            yield after.span(1)
