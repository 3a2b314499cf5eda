"""All tables as one Dataset."""

from typing import Any

import numpy as np
import pandas as pd

from engine.dataset import Dataset
from engine.importing import limits
from engine.importing.cells.teachers import identify, split_id
from engine.importing.choices import CONTEXT
from engine.importing.grid import Column, firsts, group_numbers
from engine.importing.merging.join import join_scores
from engine.importing.merging.repeats import repeated_parts
from engine.importing.part import Arrays, Part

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
            *(pd.DataFrame(columns=list(kinds)).astype(kinds) for kinds in (_RESPONSES, _COMMENTS))
        )
    ledgers = [part.ledger for part in parts]
    responses, comments = _stack(parts)
    repeated = repeated_parts(responses, comments, [ledger.number for ledger in ledgers])
    for number, part in enumerate(parts):
        if number in repeated:
            part.ledger.leave_out(part.used, "与另一张表重复")
        else:
            part.ledger.account.used += len(part.used)
    responses = _fill_classes(responses[~responses["part"].isin(repeated)].reset_index(names="origin"))
    responses = _with_keys(join_scores(responses, ledgers)).reset_index(drop=True)
    for name in ("file", "sheet"):
        responses[name] = pd.array([getattr(ledger, name) for ledger in ledgers], "str").take(
            responses["part"]
        )
    origins = responses["origin"].drop_duplicates()
    comments["response"] = comments["response"].map(pd.Series(origins.index, origins))
    comments = comments.dropna(subset="response").reset_index(drop=True)
    return Dataset(responses[list(_RESPONSES)].astype(_RESPONSES), comments.astype(_COMMENTS))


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
    columns = {name: _concatenate([batch.pop(name) for batch in batches]) for name in list(batches[0])}
    return pd.DataFrame(columns, copy=False)


def _concatenate(pieces: list[Any]) -> Any:
    if isinstance(pieces[0], Column):
        starts = np.cumsum([0, *(len(piece.texts) for piece in pieces[:-1])])
        codes = np.concatenate([piece.codes + start for piece, start in zip(pieces, starts, strict=True)])
        return pd.array([text for piece in pieces for text in piece.texts], "str").take(codes)
    values = np.concatenate(pieces)
    return pd.array(values, "str") if values.dtype == object else values


def _with_keys(responses: pd.DataFrame) -> pd.DataFrame:
    numbers = group_numbers([responses[role] for role in CONTEXT])
    classes = responses[list(CONTEXT)].iloc[firsts(numbers)].copy()
    classes[["teacher_id", "teacher"]] = list(map(split_id, classes["teacher_id"], classes["teacher"]))
    keys = identify(classes)
    about = keys["teacher_key"] + "|" + classes["course"] + "|" + classes["class_name"].str.lstrip("0")
    keys["class_key"] = (classes["term"] + "|" + about).where(about != "||", "")
    return responses.assign(**keys.take(numbers).set_axis(responses.index))


def _fill_classes(responses: pd.DataFrame) -> pd.DataFrame:
    """A class whose summary counts 45 questionnaires has 45 responses, however few were written out."""
    counted = responses[responses["returns"].notna()]
    if counted.empty:
        return responses
    classes = group_numbers(
        [counted[name] for name in (*CONTEXT, "part", "evaluator", "returns", "class_score")]
    )
    starts = firsts(classes)
    missing = (counted["returns"].to_numpy()[starts].astype(int) - np.bincount(classes)).clip(0)
    if missing.sum() > limits.ROWS:
        raise limits.Unreadable(f"问卷回收数合计超过 {limits.ROWS:,} 的上限", limits.SPLIT)
    silent = counted.iloc[starts.repeat(missing)]
    return pd.concat([responses, silent]).sort_index(kind="stable", ignore_index=True)
