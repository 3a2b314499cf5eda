"""Labels from scores, splits, metrics and significance.

Only the label rule is exported here, because settings load it at start-up. The comparison, which needs SciPy
and scikit-learn, is in `engine.evaluation.comparison`.
"""

from engine.evaluation.rule import LabelRule

__all__ = ["LabelRule"]
