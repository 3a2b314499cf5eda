"""The switches that make one implementation plain, published or refined."""

from dataclasses import dataclass, replace

SELECTIONS = {"tf-pmi": "词频修正的 PMI", "pmi": "PMI", "none": "不选择"}
MARKERS = {"both": "种子词和标签", "seeds": "只用种子词", "labels": "只用标签"}
NEGATIONS = {"near": "否定词后的两个词", "clause": "到分句结束", "none": "不标记"}
PRIORS = {"tuned": "在训练数据上调优", "learned": "各类的比例", "uniform": "各类相同"}
EVENTS = {
    "multinomial": "多项式（按词频）",
    "binary": "二值（每条评语里一个词只算一次）",
    "bernoulli": "伯努利（没出现的词也算）",
    "mixed": "混合（训练按词频，预测按有无）",
}


@dataclass(frozen=True)
class Method:
    """The defaults are textbook naive Bayes. None for `theta` or `scale` tunes it on the training rows."""

    # The paper's.
    selection: str = "none"
    markers: str = "both"  # what E_c means in formulas 5 and 6
    theta: float | None = None
    weights: bool = False
    scale: float | None = None  # of the words' evidence against the prior
    # Our refinements.
    negation: str = "none"
    degree: bool = False
    contrast: bool = False
    prior: str = "learned"
    shrink: bool = False  # smooth towards the words' overall frequencies, not by add-one
    lexicon: bool = False  # counts of sentiment words as dense features
    # Other textbook options.
    event: str = "multinomial"
    alpha: float = 1.0
    ngrams: int = 1
    top_k: int | None = None  # score a comment on its k most telling words

    @property
    def reading(self) -> "Method":
        """The part that decides the features, so that methods can share them."""
        return Method(negation=self.negation, degree=self.degree, contrast=self.contrast, ngrams=self.ngrams)

    @property
    def published(self) -> "Method":
        """The paper's part alone."""
        return Method(self.selection, self.markers, self.theta, self.weights, self.scale)


PLAIN = Method()
PAPER = Method(selection="tf-pmi", weights=True)
WEIGHTED = replace(
    PAPER, negation="near", degree=True, contrast=True, prior="tuned", shrink=True, lexicon=True
)
