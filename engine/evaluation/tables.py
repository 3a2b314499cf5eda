"""A comparison as tables with Chinese headings, for the page, the terminal and the workbook alike."""

import pandas as pd

from engine.bayes import Method
from engine.bayes.method import EVENTS, MARKERS, NEGATIONS, PRIORS, SELECTIONS
from engine.evaluation.result import NAMES, Comparison, Measures, format_p
from engine.evaluation.rule import CLASSES
from engine.evaluation.significance import Difference

ORIGINS = {"textbook": "教科书", "paper": "论文", "ours": "本软件"}
CASES = ("加权与普通判断不同", "加权判错", "普通判错", "论文方法判错", "内置模型判错")
_MEASURES = {"precision": "精确率", "recall": "召回率", "f1": "F1"}


def _span(interval: tuple[float, float]) -> str:
    return f"{interval[0]:.3f} ~ {interval[1]:.3f}"


def _tested(found: Difference) -> dict[str, object]:
    return {
        "差值": found.difference,
        "95% 区间": _span(found.interval),
        "配对自助法": format_p(found.p),
        "结论": ("更好" if found.difference > 0 else "更差") if found.real else "分不出",
    }


def summary(result: Comparison) -> pd.DataFrame:
    """Macro-F1 leads: always answering "positive" is 98% accurate on most files."""
    worst, name = next(iter(result.classes.items()))
    return pd.DataFrame(
        {
            "模型": NAMES[model],
            "宏平均 F1": found["macro_f1"],
            "95% 区间": _span(found["macro_f1_interval"]),
            **{f"{name}{_MEASURES[key]}": found["per_class"][worst][key] for key in ("recall", "precision")},
            "准确率": found["accuracy"],
        }
        for model, found in result.cross_validation.items()
    )


def intervals(result: Comparison) -> pd.DataFrame:
    return pd.DataFrame(
        [
            (NAMES[model], m["macro_f1"], *m["macro_f1_interval"])
            for model, m in result.cross_validation.items()
        ],
        columns=["模型", "宏平均 F1", "下限", "上限"],
    )


def _averages(found: Measures) -> dict[str, Measures]:
    total = sum(each["support"] for each in found["per_class"].values())
    macro, micro = ({key: found[f"{kind}_{key}"] for key in _MEASURES} for kind in ("macro", "micro"))
    averages = {"宏平均": macro, "微平均": micro, "论文口径": found["paper"]}
    return {name: {**figures, "support": total} for name, figures in averages.items()}


def details(result: Comparison) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "模型": NAMES[model],
            "类别": result.classes.get(name, name),
            **{title: figures[key] for key, title in _MEASURES.items()},
            "评语数": figures["support"],
        }
        for model, found in result.cross_validation.items()
        for name, figures in (found["per_class"] | _averages(found)).items()
    )


def holdout(result: Comparison) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "测试集": run["test_size"],
            "训练集": run["train_size"],
            "模型": NAMES[model],
            "宏平均 F1": found["macro_f1"],
            "论文 P": found["paper"]["precision"],
            "论文 R": found["paper"]["recall"],
            "论文 F1": found["paper"]["f1"],
        }
        for run in result.holdout
        for model, found in run["models"].items()
    )


def holdout_by_size(result: Comparison) -> pd.DataFrame:
    """Macro-F1 alone, with a column for each model."""
    return pd.DataFrame(
        {
            "测试集": run["test_size"],
            **{NAMES[model]: found["macro_f1"] for model, found in run["models"].items()},
        }
        for run in result.holdout
    )


def differences(result: Comparison) -> pd.DataFrame:
    return pd.DataFrame(
        {"模型": NAMES[model], "对照": NAMES[other], **_tested(found)}
        for (model, other), found in result.differences.items()
    )


def steps(result: Comparison) -> pd.DataFrame:
    """The first row is the starting point, and has no gain."""
    return pd.DataFrame(
        {"步骤": "+ " * bool(number) + step.title, "来自": ORIGINS[step.origin], "宏平均 F1": macro_f1}
        | (_tested(gain) if number else {})
        for number, (step, macro_f1, gain) in enumerate(result.steps)
    )


def theta_curve(result: Comparison) -> pd.DataFrame:
    return pd.DataFrame(
        [
            (NAMES[name], *trial, trial.theta == model.theta)
            for name, model in result.fitted.items()
            for trial in model.trials
        ],
        columns=["模型", "θ", "特征数", "训练数据内的宏平均 F1", "选用"],
    )


def words(result: Comparison, model: str) -> pd.DataFrame:
    found = result.words[model]
    names = found["favours"].map(dict(enumerate(CLASSES))).map(result.classes)
    return found.assign(favours=names).set_axis(
        ["特征", "选择得分", "偏向", "似然比", "评语数", "情感词"], axis=1
    )


def confusion(result: Comparison) -> pd.DataFrame:
    names = list(result.classes.values())
    return pd.DataFrame(
        {
            "模型": NAMES[model],
            "实际": actual,
            "判为": predicted,
            "评语数": count,
            "占实际的比例": count / sum(row),
        }
        for model, found in result.cross_validation.items()
        for actual, row in zip(names, found["confusion"], strict=True)
        for predicted, count in zip(names, row, strict=True)
    )


def cases(result: Comparison, *kinds: str) -> pd.DataFrame:
    """The comments of any of these CASES, with each model's cross-validated class."""
    found = result.comments
    models = ["weighted-nb", "plain-nb", "paper-nb", "default"]
    marks = [found["weighted-nb"] != found["plain-nb"], *(found[model] != found["label"] for model in models)]
    found = found[pd.concat([marks[CASES.index(kind)] for kind in kinds], axis=1).any(axis=1)]
    named = {NAMES.get(column, "标签"): found[column].map(result.classes) for column in ("label", *models)}
    return pd.DataFrame({"评语": found["text"], "评分": found["score"], **named})


def settings(method: Method) -> pd.DataFrame:
    def tuned(value: float | None) -> str:
        return "在训练数据上调优" if value is None else f"{value:g}"

    switches = {
        "TF-IDF 加权": method.weights,
        "程度词": method.degree,
        "转折": method.contrast,
        "按类别大小平滑": method.shrink,
        "情感词典特征": method.lexicon,
    }
    values = {
        "特征选择": SELECTIONS[method.selection],
        "类别依据": MARKERS[method.markers],
        "阈值 θ": tuned(method.theta),
        "权重倍数": tuned(method.scale),
        "否定标记": NEGATIONS[method.negation],
        "先验": PRIORS[method.prior],
        **{name: "用" if on else "不用" for name, on in switches.items()},
        "事件模型": EVENTS[method.event],
        "平滑常数": f"{method.alpha:g}",
        "连续词数（n-gram）": str(method.ngrams),
        "每条评语最多用几个词": str(method.top_k or "不限"),
    }
    return pd.DataFrame(values.items(), columns=["设置", "取值"])
