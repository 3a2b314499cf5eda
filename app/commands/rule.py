"""The options that set the label rule."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from engine.dataset import Dataset
    from engine.evaluation import LabelRule

Classes = Annotated[
    int, typer.Option("--classes", metavar="2|3", help="按评分分两类（默认，中间的不参加）还是三类。")
]
Quantiles = Annotated[
    bool, typer.Option("--quantiles", help="按分位数而不是分数线分类，适合评分都很高的数据。")
]
Low = Annotated[
    float | None,
    typer.Option(
        "--low", metavar="界线", help="不高于它的算负面；满分 5、10、100 时默认 2、5、70，分位数默认 20。"
    ),
]
High = Annotated[
    float | None,
    typer.Option(
        "--high", metavar="界线", help="不低于它的算正面；满分 5、10、100 时默认 4、8、85，分位数默认 50。"
    ),
]


def rule_from(
    data: "Dataset", classes: int, quantiles: bool, low: float | None, high: float | None
) -> "LabelRule":
    from engine.evaluation import LabelRule
    from engine.evaluation.labelling import main_scale

    return LabelRule(classes, "quantiles" if quantiles else "cutoffs").with_typed(low, high, main_scale(data))
