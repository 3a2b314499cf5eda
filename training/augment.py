"""More ways of writing the labelled comments, whose labels are known without reading them."""

import re

import numpy as np

from engine.reading.questions import GENERAL, KINDS
from engine.text.lexicon import BUNDLED
from training.fit import Lesson
from training.labelled import Example, targets

_PAUSE = re.compile(r"[，,。；;]")
_SURNAMES = "".join(BUNDLED.words("surnames"))
_GIVEN = "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚华玉萍红玲芬燕彬鹏辉建国志文晓海春雪峰"
# Longer than this, a comment says the same under any question.
_SELF_EXPLANATORY = 9


def retype(text: str, rng: np.random.Generator) -> str:
    """The same words from another hand: other punctuation, or the teacher's name in full."""
    chance, ending, naming = rng.random(3)
    if chance < 0.16:
        text = _PAUSE.sub(" " if chance < 0.08 else "", text).strip() or text
    if ending < 0.3 and text[-1].isalpha():
        text += "。" if ending < 0.25 else "！"
    elif ending > 0.6:
        text = text.rstrip("。") or text
    if naming < 0.08:
        given = "".join(_GIVEN[index] for index in rng.integers(len(_GIVEN), size=rng.integers(3)))
        text = re.sub("某*老师", _SURNAMES[rng.integers(len(_SURNAMES))] + given + "老师", text, count=1)
    return text


def combine(first: Example, second: Example, rng: np.random.Generator) -> Example:
    """One comment that says both things."""
    said = {first.sentiment, second.sentiment} - {"neutral"} or {"neutral"}
    sentiment = said.pop() if len(said) == 1 else "mixed"
    lean = {"positive": 1.0, "negative": -1.0}.get(sentiment, 0.3 * first.lean + 0.45 * second.lean)
    aspects = dict(first.aspects)
    for aspect, stance in second.aspects.items():
        aspects[aspect] = max(
            stance, aspects.get(aspect, stance), key=["neutral", "positive", "negative"].index
        )
    pause = "，。"[rng.integers(2)] if first.text[-1].isalnum() else ""
    text = first.text + pause + second.text
    return Example(
        text,
        GENERAL,
        sentiment,
        lean,
        aspects,
        first.suggestion or second.suggestion,
        first.alerts | second.alerts,
    )


def lesson(examples: list[Example]) -> Lesson:
    kinds = np.array([example.kind for example in examples])
    return Lesson([example.text for example in examples], kinds, targets(examples))


def varied(examples: list[Example], rng: np.random.Generator, combined: float = 0.15) -> Lesson:
    """Every example retyped, some under another question, and some more made of two."""
    parts = [
        example
        for example in examples
        if example.kind == GENERAL and example.sentiment != "empty" and 3 < len(example.text) < 45
    ]
    # Praise that names nothing, set beside a complaint, would read as sarcasm.
    parts = [example for example in parts if example.aspects or example.alerts]
    pairs = rng.integers(len(parts), size=(int(combined * len(examples)), 2))
    out = []
    for example in [*examples, *(combine(parts[first], parts[second], rng) for first, second in pairs)]:
        kind = example.kind
        plain = len(example.text) > _SELF_EXPLANATORY and example.sentiment != "neutral"
        if kind == GENERAL and (plain or example.sentiment == "empty") and rng.random() < 0.12:
            kind = int(rng.choice(KINDS))
        out.append(example._replace(text=retype(example.text, rng), kind=kind))
    return lesson(out)
