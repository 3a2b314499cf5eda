"""A comparison as an Excel workbook. It quotes comments beside their scores, so it is internal."""

import pandas as pd

from engine.evaluation import tables
from engine.evaluation.result import NAMES, Comparison
from engine.reports.excel import Chart, Sheet, notes_sheet, workbook
from engine.reports.notices import INTERNAL

_TERMS = (
    "宏平均 F1 把每一类看得同样重。好评占多数时，一律答“好”的准确率也很高，所以不要只看准确率。",
    "“论文方法”只有 PMI 特征选择和 TF-IDF 加权；“加权朴素贝叶斯”在此之上加了本软件的改进。",
    "论文 P 是判对的占给出类别的比例，论文 R 是判对的占全部的比例；没有任何已知特征的评语不给类别。",
    "区间和 p 值来自配对自助法；p 小于 0.05 且区间不含 0，才算分出高下。",
    "θ 曲线和特征词来自用全部评语训练的模型，不是测试成绩。似然比是一个词在它偏向的类里常见多少倍。",
)
_FORMATS = {"θ": "0.00E+00", "选择得分": "0.00E+00", "似然比": "0.0", "评分": "General"}


def _sheet(name: str, table: pd.DataFrame, *charts: Chart) -> Sheet:
    formats = {column: _FORMATS.get(column, "0.000") for column in table.select_dtypes(float)}
    return Sheet(name, table, formats, charts=charts)


def workbook_bytes(result: Comparison) -> bytes:
    f1 = "宏平均 F1"
    sheets = [
        notes_sheet([INTERNAL, result.verdict, *result.notes, result.basis, result.origin, *_TERMS]),
        _sheet("模型对比", tables.summary(result), Chart(f1, "模型", [f1])),
        _sheet("差异检验", tables.differences(result)),
        _sheet("每一步的贡献", tables.steps(result), Chart(f"每加一步后的{f1}", "步骤", [f1])),
        _sheet("各类别", tables.details(result)),
        _sheet("论文的五次实验", tables.holdout(result)),
        _sheet("混淆矩阵", tables.confusion(result)),
        _sheet("θ 曲线", tables.theta_curve(result)),
        *(_sheet(f"特征词（{NAMES[model]}）", tables.words(result, model)) for model in result.words),
        _sheet("分歧与错例", tables.cases(result, *tables.CASES)),
        _sheet("方法设置", tables.settings(result.method)),
    ]
    return workbook([sheet for sheet in sheets if len(sheet.table)], INTERNAL)
