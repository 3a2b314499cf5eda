"""Seeded, noisy comments for tests that need something to learn."""

import random

from tests.builders import dataset

_TOPICS = ["课件", "板书", "作业", "实验", "考试", "教材", "案例", "课堂", "讨论", "视频", "习题", "讲义"]
_WORDS = {
    "positive": ["很清楚", "生动", "非常有趣", "不枯燥", "丰富", "实用"],
    "negative": ["很混乱", "枯燥", "非常无聊", "不生动", "陈旧", "敷衍"],
    "neutral": ["周一发布", "在网站", "是英文", "有三章"],
}


def reviews(seed=0, noise=0.15, **sizes):
    """(text, label) pairs. A clause is of a class drawn at random with probability `noise`."""
    rng = random.Random(seed)

    def clause(label):
        return rng.choice(_TOPICS) + rng.choice(
            _WORDS[rng.choice(list(sizes)) if rng.random() < noise else label]
        )

    pairs = [
        ("，".join(clause(label) for _ in range(rng.randint(2, 4))), label)
        for label, size in sizes.items()
        for _ in range(size)
    ]
    rng.shuffle(pairs)
    return pairs


def labelled(pairs):
    return dataset([{"text": text, "label": label} for text, label in pairs])


def as_csv(pairs, scores=None):
    """With a label column, or with each label's score from `scores`."""
    values = scores or {"positive": "正面", "neutral": "中性", "negative": "负面"}
    lines = [f"2025-2026-1,{text},{values[label]}" for text, label in pairs]
    return "\n".join([f"学期,评语,{'评分' if scores else '标签'}", *lines])
