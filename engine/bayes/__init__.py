"""Plain and weighted naive Bayes on one implementation. `docs/method.md` gives the formulas."""

from engine.bayes.classifier import NaiveBayes, train
from engine.bayes.method import PAPER, PLAIN, WEIGHTED, Method

__all__ = ["PAPER", "PLAIN", "WEIGHTED", "Method", "NaiveBayes", "train"]
