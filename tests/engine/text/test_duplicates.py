import random

from engine.text.duplicates import near_copy_groups

STOCK = "老师授课认真细致，条理清晰，重点突出，能充分调动同学们的积极性，课堂气氛活跃，使我们受益匪浅"


def test_a_near_copy_joins_its_original():
    other = "这门课的实验安排得很合理，每次做完都能把课上的原理重新理解一遍，助教也很耐心"
    groups = near_copy_groups(
        [STOCK, other, "王" + STOCK.replace("，", " ") + "，谢谢", STOCK.replace("细致", "负责")]
    )
    assert groups[0] == groups[2] == groups[3] != groups[1]


def test_short_texts_are_never_grouped():
    assert near_copy_groups(["作业太多", "作业太多", "！" * 40]).tolist() == [-1, -1, -1]


def test_unrelated_texts_stay_apart_across_chunks():
    rng = random.Random(0)
    texts = ["".join(chr(0x4E00 + rng.randrange(500)) for _ in range(30)) for _ in range(4500)]
    groups = near_copy_groups([STOCK, *texts, STOCK + "。"])
    assert groups[0] == groups[-1]
    assert len(set(groups)) == len(texts) + 1
