"""The reviewer's work: the two queues, the spot check, and adapting the model."""

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.labels import ALERTS
from engine.progress import Progress, part, silent
from engine.reading import load_reader
from engine.reading.adapt import Trial, adapt
from engine.workspace import readings, spot_check
from engine.workspace.database import put
from engine.workspace.edits import Action
from engine.workspace.spot_check import SpotCheck
from engine.workspace.store import Workspace

# A life may hang on the first two.
_URGENCY = ("distress", "safety", "conduct", "abuse")
QUEUE_LENGTH = 200


def alert_queue(data: Dataset, status: str = "open", kind: str = "") -> pd.Index:
    """Rows of the comments, most urgent first, whatever the score, the class's size or the evaluator."""
    comments = data.comments
    flags = comments.loc[comments["alert_status"] == status, list(ALERTS)]
    flags = flags[flags[kind]] if kind else flags
    return flags.sort_values(list(_URGENCY), ascending=False, kind="stable").index


def doubt_queue(data: Dataset) -> pd.Index:
    """Rows of the least certain comments that nobody has reviewed; copies stand in it once."""
    comments = data.comments
    least = comments["confidence"][~comments["corrected"]].nsmallest(20 * QUEUE_LENGTH).index
    return comments.loc[least, ["question", "text"]].drop_duplicates().index[:QUEUE_LENGTH]


def copies(data: Dataset, question: str, text: str) -> pd.Series:
    """Ids of the unreviewed comments with the very same words under the same question."""
    comments = data.comments
    return comments["id"][
        (comments["text"] == text) & (comments["question"] == question) & ~comments["corrected"]
    ]


def examples(workspace: Workspace, actions: list[Action]) -> list[str]:
    """The text of one comment of each action; "" if a later export has replaced it."""
    wanted = [action.comments[0] for action in actions]
    texts: dict[int, str] = {}
    for entry in workspace.loaded([term for action in actions for term in action.terms]).values():
        comments = entry.as_read.comments
        texts.update(comments.loc[comments["id"].isin(wanted), ["id", "text"]].itertuples(index=False))
    return [texts.get(comment, "") for comment in wanted]


def draw_spot_check(workspace: Workspace, data: Dataset) -> None:
    terms = data.responses["term"].take(data.comments["response"])
    with workspace.database.write() as db:
        spot_check.draw(db, pd.DataFrame({"term": terms.array, "id": data.comments["id"]}))


def current_spot_check(workspace: Workspace) -> SpotCheck | None:
    with workspace.database.read() as db:
        drawn = spot_check.drawn(db)
    parts = []
    for term, entry in workspace.loaded(list(set(drawn.values()))).items():
        rows = entry.corrected.comments[entry.corrected.comments["id"].isin(list(drawn))]
        model, answer = (
            entry.as_read.comments["sentiment"][rows.index],
            rows["label"].where(rows["corrected"], ""),
        )
        parts.append(rows[["id", "question", "text"]].assign(term=term, model=model, answer=answer))
    if not parts:
        return None
    comments = pd.concat(parts, ignore_index=True)
    return SpotCheck(comments.iloc[np.argsort(pd.Index(list(drawn)).get_indexer(comments["id"]))])


def adapt_model(workspace: Workspace, progress: Progress = silent) -> Trial:
    """Tries an adapter on all the corrections. If it gains, every term is read again with it."""
    comments, check = (
        workspace.load().comments[["id", "question", "text", "label", "corrected"]],
        current_spot_check(workspace),
    )
    progress("正在交叉验证", 0)
    held_out = (
        check.comments.assign(label=check.answered["answer"]).fillna("") if check else comments.iloc[:0]
    )
    reviewed = comments["corrected"]
    base = load_reader(workspace.settings().lexicons)
    trial, adapter = adapt(base, comments[reviewed], comments[~reviewed], held_out)
    if adapter:
        with workspace.database.write() as db:
            put(db, "adapter", adapter._asdict())
        readings.refresh(workspace.database, part(progress, 0.2, 1))
    return trial


def is_adapted(workspace: Workspace) -> bool:
    with workspace.database.read() as db:
        return readings.current(db).adapted


def reset_model(workspace: Workspace, progress: Progress = silent) -> None:
    with workspace.database.write() as db:
        put(db, "adapter", None)
    readings.refresh(workspace.database, progress)
