"""A model whose every judgement can be read off the text, and short ways to use a workspace."""

import pandas as pd

from engine.labels import ALERTS, ASPECTS
from tests.builders import dataset, rows

FALL, SPRING = "2025-2026-1", "2025-2026-2"


class ScriptedReader:
    """差 is a complaint about delivery, 骂 a conduct alert, and each ？ lowers the confidence."""

    def __init__(self, version="one", complaint="差", alert="骂"):
        self.version, self.complaint, self.alert = version, complaint, alert
        self.texts_read = 0

    def read(self, texts, questions, progress):
        self.texts_read += len(texts)
        progress("正在阅读评语", 0.5)
        text = pd.Series(texts, dtype="str")
        bad = text.str.contains(self.complaint).astype(int)
        return pd.DataFrame(
            {
                "sentiment": pd.Index(["positive", "negative"]).take(bad),
                "polarity": 0.5 - bad,
                "confidence": 0.9 - 0.1 * text.str.count("？"),
                **dict.fromkeys(ASPECTS, ""),
                "delivery": pd.Index(["", "negative"]).take(bad),
                "suggestion": text.str.contains("希望"),
                **dict.fromkeys(ALERTS, False),
                "conduct": text.str.contains(self.alert),
            }
        )


def said(*texts, **columns):
    return [row for text in texts for row in rows(text=text, **columns)]


def add(workspace, *groups):
    """Imports, agreeing to whatever it replaces."""
    data = dataset(*groups)
    preview = workspace.preview(data)
    workspace.add(data, preview)
    return preview


def ids(workspace, text):
    comments = workspace.load().comments
    return comments["id"][comments["text"] == text].tolist()


def column(workspace, name):
    return workspace.load().table[name].tolist()


def contents(workspace):
    """All that a user can see, in a form that compares."""
    table = workspace.load().table.to_csv() if workspace.terms() else ""
    return table, workspace.log(), workspace.follow_ups().to_csv(), workspace.settings()
