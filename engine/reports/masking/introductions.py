"""Where writers say who they are. Only that part goes, since many type no punctuation after it."""

import re
from collections.abc import Iterable, Iterator

# Surnames that hardly ever begin an ordinary word, and the others.
_PLAIN = (
    "王李张刘陈杨赵吴徐孙朱郭郑韩冯邓曹彭肖萧潘袁蔡蒋"
    "杜魏吕沈姚卢崔谭廖贾韦邹孟秦邱侯薛郝邵龚覃闫阎尹詹倪聂岳俞"
)
_AMBIGUOUS = (
    "黄周马胡林何高罗梁谢宋唐许曾田董于余叶程苏丁任姜钟陆汪范金石夏付傅方白熊江段雷龙史陶黎贺顾毛万钱严武"
    "戴莫孔向汤常温康施文牛樊葛邢安齐易乔伍庞颜庄章鲁翟殷申耿关兰焦左柳甘祝包宁尚符舒阮柯纪梅童凌毕季裴霍"
    "涂苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶牟艾尤阳穆卓古吉缪简项连芦麦褚娄窦戚岑景党宫费卜冷"
)
_NOT_A_NAME = (
    "(?!韩[国语剧]|张[口嘴]|杜绝|郑重|小[白组班]|小红书|左右|谢谢|周[一二三四五六日末]|万分|文科|高兴|路人)"
)
_GIVEN = r"(?:(?![的了得地是很不都也就在和吗吧呢啊呀们我你他她这那老同])[一-鿿x*]){1,2}"
_SURE_NAME = rf"(?:{_NOT_A_NAME}(?:欧阳|司马|上官|诸葛|慕容|皇甫|令狐|夏侯|司徒|[{_PLAIN}]){_GIVEN})"
_LIKELY_NAME = rf"(?:{_NOT_A_NAME}[{_AMBIGUOUS}小]{_GIVEN})"
_STOP = r" \n,.。!?;:~…、()"
_END = rf"(?=[{_STOP}啊呀哦]|$|同学|学号|电话|手机|微信|qq|[0-9]|老师(?!的))"
# 方法 and 高度 look like names, so such a surname counts only where the phrase ends with the name.
_NAME = rf"(?:{_SURE_NAME}|{_LIKELY_NAME}{_END}|[{_PLAIN}{_AMBIGUOUS}]同学)"

_POST = (
    "[课科]代表|[副正]?班长|学委|(?:学习|生活|体育|文艺|文体|心理|纪律|宣传|组织|劳动)委员|体委|团?支书|班委"
    "|班干部?|小?组长|队长|[寝宿]?[室舍]长|助教|学生会(?:主席|干部|干事)|部长|社长|信息员|负责人"
)
_STANDING = (
    "(?:留学|交换|交流|重修|插班|旁听|转专业|专升本|特长|体育|艺术|复读|预科|降级|留级|辅修|少数民族|港澳台)"
    "的?(?:学生|同学|生)|退[伍役](?:军人|士兵|学生|复学)?|[男女](?:生|同学|孩子?)|第[一二三1-3]名"
)
_NUMBER = "[0-9一二三四五六七八九十]"
_CLASS = rf"(?:{_NUMBER}{{1,6}}|[a-f])\)?班|[0-9]{{2,4}}[级届]|第?{_NUMBER}{{1,2}}小?组"
_ORIGIN = (
    rf"(?:{_CLASS}|学院|专业(?![课水知能素])|(?<![关联体佛])系(?![统列])|宿舍|寝室|[0-9]号)"
    "(?:的?(?:一[名个位])?(?:学生|同学)|的)?"
)
_WHO = rf"(?:{_POST}|{_STANDING}|{_ORIGIN})"
_WORDS = rf"[^{_STOP}]"
# After these words the sentence is no longer about who the writer is.
_TURN = "老师(?![的这])|觉得|认为|以为|感觉|希望|建议|因为|喜欢|真的|为了|[想要听看被把给跟和]|我(?!们)"
_INSIDE = rf"(?:(?!{_TURN})[^ \n,.。!?;:~…])"
_COMMONPLACE = "[真想说来从]|觉得|认为|大?学生|.{0,2}(?:小白|新手|萌新|菜鸟|学渣)|零基础|初学|门外汉"
_MYSELF = "(?<![他她师授你您])本人"
_I_AM = (
    rf"(?:我|{_MYSELF}|俺|鄙人|在下)(?:就|也|正|自己|本人)?"
    "(?:是(?!不是)|系(?!统)|作为|身为|担任|当(?![时年初然场天])|来自)"
)

_PATTERNS = [
    re.compile(pattern)
    for pattern in (
        # 我是计科2班的课代表张三
        rf"(?:{_I_AM}|{_MYSELF})[ :]?{_INSIDE}{{0,24}}{_WHO}(?:[ ,]?{_SURE_NAME}|{_NAME})?",
        # 作为 also introduces courses and teachers, so it needs a post or a standing.
        rf"(?<![你您他她师])[作身]为{_INSIDE}{{0,16}}"
        rf"(?:{_POST}|{_STANDING}|(?:{_CLASS})的?{_WORDS}{{0,3}}(?:学生|同学|一员)){_NAME}?",
        rf"我(?:这个|还是|,)(?:{_POST})(?!们)|本(?:[课科]代表|班长|学委)",
        rf"(?:{_POST})(?:本人|就是我|是我(?!们)|在此|路过|留(?![一-鿿]))",
        # 我是那个总坐第一排的
        rf"{_I_AM}{_INSIDE}{{0,8}}?(?:那个|那位|唯一|坐|第.排|最后一排|重修|转专业|转来|休学|复学)"
        rf"(?:{_WORDS}{{0,24}}?(?:学生|同学|[男女]生|的人)|{_WORDS}{{0,24}})",
        rf"{_I_AM}(?!真的|觉得|因为|[不很想]){_WORDS}{{2,20}}?的(?:学生|同学|学[长姐弟妹])",
        # Not every name begins with a listed surname.
        rf"(?:(?<![一-鿿])|(?<=好))我是(?!{_COMMONPLACE}){_GIVEN}{_GIVEN}(?=[{_STOP}]|$)",
        rf"(?<![一-鿿])我[ ,]{_NAME}(?=[{_STOP}])|(?<=[{_STOP}]){_SURE_NAME}[ .。]*$",
        rf"{_I_AM}[ :]?(?:[你您]的?)?(?:学生)?{_NAME}|{_MYSELF}[ :]?{_SURE_NAME}",
        r"(?:(?<![把让给对])我|本人)的?(?:名字)?(?:叫做?|名叫)"
        r"(?![他她你您了不老同好过来去到醒苦它们人什啥])[ :]?"
        rf"(?:[a-z]+(?: [a-z]+)?|[一-鿿·]{{2,4}}{_END}|[一-鿿]{{2,3}})",
        rf"(?:我的?名字是|(?<![师的])姓名[ :是]|(?:署名|评价人|填写人):|学生:(?={_NAME})) ?[一-鿿·]{{2,4}}",
        r"我姓[一-鿿]",
        # Signatures, and classmates by name.
        rf"(?:{_CLASS}|{_POST})的? ?(?:{_SURE_NAME}{_END}|{_LIKELY_NAME}(?=[{_STOP}]*$))",
        rf"(?:—|--|(?<![a-z])by|(?<![一-鿿])[你您]?的?学生)[ :]?(?:{_WORDS}{{0,12}}{_WHO} ?)?{_NAME}"
        rf"(?=[{_STOP}]*$)",
        rf"(?:—|--|来自) ?{_WORDS}{{0,16}}(?:{_POST}|{_CLASS})(?=[{_STOP}]*$)",
        rf"(?:{_SURE_NAME}|{_LIKELY_NAME}) ?敬上|(?<![主紧一几这那每]){_SURE_NAME}(?=同学)",
        r"my name is [a-z]+(?: [a-z]+)?|\bi(?: a|['’])m (?:the|your) (?:class )?(?:monitor|rep[a-z]*)",
        r"\bi(?: a|['’])m (?:[a-z]+ ){0,3}(?:from|in) class ?[0-9]+",
    )
]
_WORTH_A_LOOK = re.compile(
    rf"{_I_AM}|本人|[作身]为|我的?[叫名姓]|[姓署]名|[人生]:|{_NUMBER}\)?小?[班级届组]|[a-f]班|{_POST}|—|--|by|敬上"
    rf"|name|i a?m|i['’]m|学生 ?[{_PLAIN}{_AMBIGUOUS}]|[{_STOP}][{_PLAIN}]|我[ ,]|[{_PLAIN}]..?同学"
)
_LABEL = r"(?:[ ,:(]|学号|电话|手机号?|微信号?|qq号?|是)*"
_NAME_BEFORE = re.compile(rf"(?:{_SURE_NAME}|(?<![一-鿿]){_LIKELY_NAME})(?={_LABEL}$)")
_NAME_AFTER = re.compile(rf"[ ,)]{{0,2}}(?:名?叫|名字[是叫])?({_SURE_NAME}|{_LIKELY_NAME})(?=[{_STOP}]|$)")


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
