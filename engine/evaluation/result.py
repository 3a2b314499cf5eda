"""What a comparison found."""

from dataclasses import asdict, dataclass
from typing import Any

import pandas as pd

from engine.bayes import Method
from engine.bayes.model import Model
from engine.evaluation.significance import Difference
from engine.evaluation.steps import Step
from engine.labels import MODELS

NAMES = {
    "majority": "总答最多的一类",
    "plain-nb": MODELS["plain-nb"],
    "paper-nb": "论文方法",
    "weighted-nb": MODELS["weighted-nb"],
    "default": MODELS["default"],
    "max-ent": "最大熵（逻辑回归）",
    "decision-tree": "决策树",
}

Measures = dict[str, Any]  # as `metrics.measure` gives them


@dataclass(frozen=True, eq=False)
class Comparison:
    method: Method  # of weighted-nb
    folds: int
    classes: dict[str, str]  # id to Chinese name, from worst to best
    sources: list[str]  # of the labels
    notes: list[str]  # what a reader must know before trusting the figures
    left_out: int
    cross_validation: dict[str, Measures]
    holdout: list[dict[str, Any]]
    differences: dict[tuple[str, str], Difference]  # (model, the one it is set against)
    steps: list[tuple[Step, float, Difference]]  # with its macro-F1, and its gain on the step before
    fitted: dict[str, Model]  # on all the rows, for θ and the features; nothing is measured with these
    words: dict[str, pd.DataFrame]
    comments: pd.DataFrame  # text, score, label, and each model's cross-validated class; indexed as the data

    @property
    def verdict(self) -> str:
        """Whether weighted beats plain, in one sentence."""
        found = self.differences["weighted-nb", "plain-nb"]
        weighted, plain = (self.cross_validation[model]["macro_f1"] for model in ("weighted-nb", "plain-nb"))
        figures = f"宏平均 F1 {weighted:.3f} 对 {plain:.3f}，{format_p(found.p)}"
        if not found.real:
            return f"在这批评语上分不出加权与普通朴素贝叶斯的高下，差别可能只是偶然（{figures}）。"
        better = "好" if found.difference > 0 else "差"
        return f"在这批评语上，加权朴素贝叶斯确实比普通的{better}，差别不像是偶然（{figures}）。"

    @property
    def basis(self) -> str:
        """What the figures were measured on."""
        each = self.cross_validation["plain-nb"]["per_class"]
        counts = "、".join(f"{name} {each[label]['support']:,} 条" for label, name in self.classes.items())
        rest = f"，另有 {self.left_out:,} 条没有类别或无内容，未参加" if self.left_out else ""
        return f"{len(self.comments):,} 条评语（{counts}）的 {self.folds} 折交叉验证{rest}。"

    @property
    def origin(self) -> str:
        return f"标签来自{'；'.join(self.sources)}。"

    def as_json(self) -> dict[str, Any]:
        return {
            "comments": len(self.comments),
            "left_out": self.left_out,
            "classes": self.classes,
            "label_sources": self.sources,
            "notes": self.notes,
            "verdict": self.verdict,
            "method": asdict(self.method),
            "folds": self.folds,
            "cross_validation": self.cross_validation,
            "holdout": self.holdout,
            "differences": [
                {"model": model, "against": other, **found._asdict(), "real": found.real}
                for (model, other), found in self.differences.items()
            ],
            "steps": [
                {"step": step.id, "origin": step.origin, "macro_f1": macro_f1, **gain._asdict()}
                for step, macro_f1, gain in self.steps
            ],
            "tuning": {
                name: {
                    "theta": model.theta,
                    "scale": model.balance.scale,
                    "features": len(self.words[name]),
                    "trials": [trial._asdict() for trial in model.trials],
                }
                for name, model in self.fitted.items()
            },
        }


def format_p(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
