from engine.analysis import analyze, mark_canned
from engine.dataset import Dataset
from tests.builders import complaints, dataset, praise, rows

STOCK = "老师授课认真细致，条理清晰，重点突出，能充分调动同学们的积极性，课堂气氛活跃，使我们受益匪浅"


def canned(*groups):
    return mark_canned(dataset(*groups)).comments["canned"].tolist()


def test_stock_praise_pasted_across_teachers_is_canned():
    copies = [STOCK, STOCK + "！谢谢", STOCK.replace("细致", "负责")]
    pasted = [praise(teacher=teacher, text=text) for teacher, text in zip("甲乙丙", copies, strict=True)]
    assert canned(*pasted, praise(teacher="丁")) == [True, True, True, False]


def test_short_remarks_that_many_write_are_not_canned():
    groups = [kind(10, teacher=teacher) for teacher in "甲乙丙" for kind in (praise, complaints)]
    assert not any(canned(*groups))


def test_praise_of_one_teacher_alone_is_not_canned():
    assert not any(canned(praise(5, text=STOCK)))


def test_a_pasted_complaint_is_not_canned():
    text = "上课全程照着课件念，从来不回答问题，作业也从来没有批改过，希望学院管一管"
    assert not any(canned(*(complaints(teacher=teacher, text=text) for teacher in "甲乙丙")))


def test_an_alert_opens_whatever_the_score():
    data = dataset(
        rows(text="老师对女生动手动脚，还发骚扰短信", score=100), rows(text="老师讲得很清楚", score=20)
    )
    imported = Dataset(data.responses, data.comments[["response", "question", "text", "label"]])
    comments = analyze(imported).comments
    assert comments["alert_status"].tolist() == ["open", ""]
    assert comments["sentiment"].tolist() == ["negative", "positive"]


def test_responses_without_comments_can_be_analysed():
    assert analyze(dataset(rows(3, score=90))).comments.empty
