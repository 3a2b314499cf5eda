"""All tables as one Dataset."""

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.importing import limits
from engine.importing.choices import CONTEXT
from engine.importing.grid import group_numbers
from engine.importing.join import join_scores
from engine.importing.part import Arrays, Part
from engine.importing.repeats import repeated_parts
from engine.importing.teachers import identify, split_id

_NUMBERS = ("score", "class_score", "unpaired_score", "scale", "enrolment")
_RESPONSES = {
    **{"file": "str", "sheet": "str", "row": "int64"},
    **dict.fromkeys((*CONTEXT, "teacher_key", "class_key"), "str"),
    **{"team": "bool", "evaluator": "str", "questionnaire": "str"},
    **dict.fromkeys(_NUMBERS, "float64"),
}
_COMMENTS = {"response": "int64", "question": "str", "text": "str", "label": "str"}


def assemble(parts: list[Part]) -> Dataset:
    """Also closes the account: a part's rows count as used unless it repeats another."""
    parts = [part for part in parts if len(part.used)]
    if not parts:
        return Dataset(
            *(pd.DataFrame(columns=list(types)).astype(types) for types in (_RESPONSES, _COMMENTS))
        )
    responses, comments = _stack(parts)
    repeated = repeated_parts(responses, comments, [part.ledger.number for part in parts])
    for number, part in enumerate(parts):
        if number in repeated:
            part.ledger.leave_out(part.used, "与另一张表重复")
        else:
            part.ledger.account.used += len(part.used)
    responses = join_scores(responses[~responses["part"].isin(repeated)], [part.ledger for part in parts])
    responses = _fill_classes(_with_keys(responses))
    first = pd.Series(np.arange(len(responses)), responses.index)[~responses.index.duplicated()]
    comments = comments.assign(response=comments["response"].map(first)).dropna(subset="response")
    places = pd.DataFrame(
        [(part.ledger.file, part.ledger.sheet) for part in parts], columns=["file", "sheet"]
    )
    responses = pd.concat([places.take(responses["part"]).set_axis(responses.index), responses], axis=1)
    return Dataset(
        responses[list(_RESPONSES)].astype(_RESPONSES).reset_index(drop=True),
        comments.astype(_COMMENTS).reset_index(drop=True),
    )


def _stack(parts: list[Part]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The index of the responses is their order in the files, and is what the comments refer to."""
    responses: list[Arrays] = []
    comments: list[Arrays] = []
    total = 0
    for number, part in enumerate(parts):
        for batch, said in zip(part.responses, part.comments, strict=True):
            responses.append(batch | {"part": np.full(len(batch["row"]), number)})
            comments.append(said | {"response": said["response"] + total})
            total += len(batch["row"])
        part.responses, part.comments = [], []
    frame, said_frame = _frame(responses).assign(unpaired_score=np.nan), _frame(comments)
    sheets = pd.factorize(pd.Series([(part.ledger.number, part.ledger.sheet) for part in parts]))[0]
    order = np.lexsort((frame["row"], sheets[frame["part"]]))
    if (np.diff(order) != 1).any():
        frame = frame.take(order).reset_index(drop=True)
        said_frame["response"] = np.argsort(order)[said_frame["response"]]
        said_frame = said_frame.sort_values("response", kind="stable")
    return frame, said_frame


def _frame(batches: list[Arrays]) -> pd.DataFrame:
    columns = {}
    for name in list(batches[0]):
        values = np.concatenate([batch.pop(name) for batch in batches])
        columns[name] = pd.array(values, dtype="str") if values.dtype == object else values
    return pd.DataFrame(columns, copy=False)


def _with_keys(responses: pd.DataFrame) -> pd.DataFrame:
    numbers = group_numbers([responses[role] for role in CONTEXT])
    classes = responses[list(CONTEXT)].iloc[np.unique(numbers, return_index=True)[1]].copy()
    classes[["teacher_id", "teacher"]] = list(map(split_id, classes["teacher_id"], classes["teacher"]))
    keys = identify(classes)
    about = keys["teacher_key"] + "|" + classes["course"] + "|" + classes["class_name"]
    keys["class_key"] = (classes["term"] + "|" + about).where(about != "||", "")
    return responses.assign(**keys.take(numbers).set_axis(responses.index))


def _fill_classes(responses: pd.DataFrame) -> pd.DataFrame:
    """A class whose summary counts 45 questionnaires has 45 responses, however few of them were written out."""
    counted = responses[responses["returns"].notna()]
    if counted.empty:
        return responses
    classes = group_numbers([counted[name] for name in ("class_key", "evaluator", "returns", "class_score")])
    _, firsts, sizes = np.unique(classes, return_index=True, return_counts=True)
    missing = (counted["returns"].to_numpy()[firsts].astype(int) - sizes).clip(0)
    if missing.sum() > limits.ROWS:
        raise limits.Unreadable(f"问卷回收数合计超过 {limits.ROWS:,} 的上限", limits.SPLIT)
    silent = counted.iloc[firsts.repeat(missing)].assign(unpaired_score=np.nan)
    return pd.concat([responses, silent]).sort_index(kind="stable")
