import random

import pandas as pd
import pytest

from engine.reports.masking import MASK, mask, mask_all
from engine.reports.masking.colleagues import without_colleagues

# What stands in 【】 must go, and nothing else. All numbers, ids and names are made up.
NUMBERS = [
    "有问题打【13812345678】找我",
    "【138 1234 5678】",
    "电话：【138-1234-5678】。",
    "【１３８１２３４５６７８】是我的",
    "+【86 138.1234.5678】",
    "【138，1234，5678】",
    "【1 3 8 1 2 3 4 5 6 7 8】",
    "【一三八一二三四五六七八】",
    "【幺三八 壹贰叁肆 5678】",
    "【①③⑧①②③④⑤⑥⑦⑧】",
    "【138o234567o】",
    "【13800000000】",
    "【138****5678】",
    "座机（【010）62345678】",
    "【0571-87654321】",
    "短号【612345】",
    "学号【2021030412】，求捞",
    "【2022000222】",
    "【20212022】",
    "【2021 0304 12】求捞",
    "【B21030412】求捞",
    "【PB21000123】",
    "【2021K8009907012】",
    "學號：【ＳＡ２１０１１】",
    "学号是【23】",
    "学号后四位【0412】",
    "尾号【0412】",
    "我学号结尾是【456】",
    "末四位【0456】，老师捞捞",
    "【3班17号】留",
    "身份证【11010120030101123X】",
    "【张三】 【2021030412】",
    "【2021030412高小明】，谢谢",
]
ADDRESSES = [
    "资料请发【Zhang.San+1@stu.example.edu.cn】谢谢",
    "【12345＠example.com】",
    "【zs at example dot com】",
    "【zhangsan艾特example点com】",
    "【zhangsan#example.com】",
    "【zhangsan (at) example。com】",
    "【zhangsan@qq】",
    "QQ【12345】",
    "qq号：【987654321】",
    "扣扣 【87654321】",
    "微信【zhangsan】",
    "微信号是 【Zs_2003-x】，欢迎交流",
    "vx：【abcde】",
    "加V【lucky.star】",
    "➕v 【hello_kitty】",
    "WeChat ID: 【moonlight】",
    "加我【zs2003】",
    "可以加我微信哦，【fishfish88】",
    "微信:【小鱼儿2003】",
    "主页 【https://example.com/lisi】",
    "【wxid_ab12cd】",
    "【zs_moon】是我的微信",
    "微信名叫【一只小猫】，来找我",
    "小红书【@moonlight】",
]
INTRODUCTIONS = [
    "【我是课代表】，作业收得太勤",
    "【我是课代表】老师讲得很好",
    "【我是這門課的課代表】，很累",
    "【我是老师的课代表张三】，讲得好",
    "【我是计科2101班的李四】，讲得好",
    "【我是（2）班班长】",
    "【作为学习委员】，我觉得作业多",
    "【身为本班唯一的女生】有点尴尬",
    "【本人是团支书】",
    "【本人大三转专业学生】，跟不上",
    "【我担任小组长】很累",
    "【我来自物理学院】，跟不上",
    "【我这个班长】都听不懂",
    "【我是那个总坐第一排的男生】谢谢老师",
    "【我是重修的】，这次懂了",
    "【我是王小明】，老师好",
    "老师好【我是高小明】",
    "【我是陈同学】",
    "【我是买买提】，谢谢老师",
    "【我就是上次迟到被你批评的同学】",
    "【本课代表】觉得很好",
    "【我，李雷】，实名表白",
    "谢谢老师！【李雷】",
    "【我是课代表】，叫【李雷】",
    "【我叫阿依古丽】，讲得好",
    "【我叫李四】老师讲得好",
    "【我的名字是赵六】。",
    "【姓名：钱七】",
    "讲得好【——计科2班 张三】",
    "讲得好 【by 李四】",
    "讲得好。【学生周小八】",
    "【孙九敬上】",
    "总是只叫【刘小十】同学回答",
    "【My name is San Zhang】, good class",
]
HARMLESS = [
    "666666666",
    "2333333",
    "5201314",
    "1234567",
    "给老师10000000分",
    "100 100 100",
    "95 96 98 99",
    "绩点3.5 4.0 4.5",
    "2025-2026学年最好的课",
    "2025-2026-1",
    "2025.10.12那节课",
    "8:00-9:40的课太早",
    "论文要写3000-5000字",
    "第1-2、3-4章太快",
    "1.讲得快 2.作业多 3.考试难",
    "一五一十，三三两两，乱七八糟",
    "Python3和CET4、MATLAB2020a",
    "微信群里回复很快，QQ也回",
    "上课玩手机40分钟",
    "我是真的听不懂",
    "我是觉得班长很辛苦",
    "我是高兴的",
    "我是零基础，也能听懂",
    "我当时问了助教",
    "我还是要问学院",
    "作为一门专业课，太水",
    "作为学生，我很满意",
    "你作为班长要带头",
    "老师本人专业水平很高",
    "老师叫我回答问题",
    "老师知道我叫什么",
    "课代表很负责",
    "王老师和韩国同学都很好",
    "=_= 听不懂 @_@",
    "",
]


@pytest.mark.parametrize("marked", NUMBERS + ADDRESSES + INTRODUCTIONS)
def test_what_identifies_a_student_goes_and_the_rest_stays(marked):
    pieces = marked.replace("】", "【").split("【")
    assert mask("".join(pieces)) == MASK.join(pieces[::2])


@pytest.mark.parametrize("text", HARMLESS)
def test_look_alikes_stay(text):
    assert mask(text) == text


def test_a_mobile_number_goes_however_it_is_grouped_and_spelled():
    rng = random.Random(0)
    scripts = ["0123456789", "０１２３４５６７８９", "零一二三四五六七八九", "〇幺贰叁肆伍陆柒捌玖"]
    for _ in range(500):
        digits = [1, rng.randint(3, 9), *rng.choices(range(10), k=9)]
        gap = rng.choice([" ", "-", "－", ".", "·", "_", "/", "，", "\u200b", " - ", "\ufe0f\u20e3"])
        script, cuts = rng.choice(scripts), rng.sample(range(1, 11), rng.randint(0, 10))
        number = "".join(gap * (place in cuts) + script[digit] for place, digit in enumerate(digits))
        assert mask(f"讲得好{number}请回电") == f"讲得好{MASK}请回电"


def test_many_texts_are_masked_as_each_alone():
    texts = pd.Series([*NUMBERS, *HARMLESS, *NUMBERS, *INTRODUCTIONS]).iloc[::-1]
    assert mask_all(texts).to_dict() == texts.map(mask).to_dict()


@pytest.mark.parametrize(
    ("text", "about", "expected"),
    [
        ("比示例乙讲得好，示例甲最棒", "示例甲", f"比{MASK}讲得好，示例甲最棒"),
        ("示例甲和示例乙都好", "示例甲、示例乙", "示例甲和示例乙都好"),
        ("方法高明，胜过高明老师", "示例甲", f"方法高明，胜过{MASK}"),
        ("王老师很好", "示例甲", "王老师很好"),
    ],
)
def test_only_other_teachers_names_are_masked(text, about, expected):
    teachers = ["示例甲", "示例乙", "示例甲、示例乙", "高明", "王老师", ""]
    assert without_colleagues(pd.Series([text]), pd.Series([about]), teachers).tolist() == [expected]
