import numpy as np
import pytest

from engine.text.clauses import clause_starts
from engine.text.normalize import code_points


@pytest.mark.parametrize(
    "marked",
    [
        "人很好，|就是作业多。|别的没了",
        "太快了！！！|跟不上",
        "讲得好|但是作业多",
        "不但讲得好而且人好",
        "绩点4.5很满意",
        "very good，|谢谢",
        "声音小 |听不清",
        "好",
    ],
)
def test_clauses_begin_at_the_marks(marked):
    text = marked.replace("|", "")
    pieces = np.split(list(text), np.flatnonzero(clause_starts(code_points(text))))
    assert "|".join(map("".join, pieces)) == marked
