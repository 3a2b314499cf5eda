"""Which stored responses of a term a new export takes the place of.

Classes are compared by what the files say, not by `class_key`: two exports may have different columns.
"""

from itertools import product

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from engine.dataset import Dataset
from engine.importing.cells.teachers import id_key, name_key
from engine.text.normalize import normalize

Mask = NDArray[np.bool_]

_CLASS = ["teacher_id", "teacher", "course", "class_name"]
FIELDS = ["evaluator", "team", "department", *_CLASS]
# Files are the same where this share of their text is, and enough comments agree to rule out chance.
_SAME_SHARE = 0.8
_ENOUGH = 20


def comparable(rows: pd.DataFrame) -> pd.DataFrame:
    """Without the differences of spelling that one class can have in two exports."""
    keys = {"teacher_id": id_key, "teacher": name_key, "course": normalize, "class_name": id_key}
    for field, key in keys.items():
        numbers, values = pd.factorize(rows[field])
        rows = rows.assign(**{field: pd.array(list(map(key, values)), dtype="str").take(numbers)})
    return rows


def _shared_fields(ours: set[str], theirs: set[str]) -> list[str]:
    """The fields that settle whether two rows are of one class; none if too little is known of both."""
    shared = ours & theirs
    teacher, course = shared & {"teacher_id", "teacher"}, shared & {"course", "class_name"}
    alike = ours.intersection(_CLASS) == theirs.intersection(_CLASS)
    if not ((teacher and course) or len(course) == 2 or (alike and (teacher or course))):
        return []
    return sorted(shared - {"teacher", "department"} if "teacher_id" in shared else shared)


def _classes(responses: pd.DataFrame) -> tuple[NDArray[np.intp], list[tuple[set[str], pd.DataFrame]]]:
    """Each row's class number, and the classes, grouped by the fields that they fill."""
    rows = comparable(responses[FIELDS])
    numbers = rows.groupby(FIELDS, sort=False).ngroup().to_numpy()
    classes = rows.set_axis(numbers)[~pd.Index(numbers).duplicated()]
    groups = classes.groupby([classes[field] != "" for field in FIELDS])
    return numbers, [
        ({field for field in FIELDS if group[field].iloc[0] != ""}, group) for _, group in groups
    ]


def _same_classes(stored: pd.DataFrame, new: pd.DataFrame) -> tuple[Mask, Mask]:
    """The rows of each side whose class the other side has."""
    (old_numbers, old_groups), (new_numbers, new_groups) = _classes(stored), _classes(new)
    old_found, new_found = [], []
    for (ours, old), (theirs, fresh) in product(old_groups, new_groups):
        if fields := _shared_fields(ours, theirs):
            left, right = pd.MultiIndex.from_frame(old[fields]), pd.MultiIndex.from_frame(fresh[fields])
            old_found += old.index[left.isin(right)].tolist()
            new_found += fresh.index[right.isin(left)].tolist()
    return np.isin(old_numbers, old_found), np.isin(new_numbers, new_found)


def _texts(data: Dataset, rows: Mask) -> set[str]:
    return set(data.comments["text"][rows[data.comments["response"].to_numpy()]].tolist())


def _same_text(old: set[str], new: set[str], nameless: bool) -> bool:
    common = old & new
    size, old_size = sum(map(len, common)), sum(map(len, old))
    if len(common) < _ENOUGH:
        return nameless and size >= _SAME_SHARE * old_size > 0
    return size >= _SAME_SHARE * (min(old_size, sum(map(len, new))) if nameless else old_size)


def covered(stored: Dataset, new: Dataset) -> Mask:
    """Marks the classes that `new` holds too, and files that it repeats under other names or none.

    A supervisor's rows never replace the students' rows of the same class.
    """
    replaced, known = _same_classes(stored.responses, new.responses)
    if known.all():
        return replaced
    texts = _texts(new, ~known)
    new_nameless = (new.responses.loc[~known, _CLASS] == "").all(axis=None)
    for _, rows in stored.responses[~replaced].groupby(["batch", "file"]):
        in_file = stored.responses.index.isin(rows.index)
        old_nameless = (rows[_CLASS] == "").all(axis=None)
        old = _texts(stored, in_file)
        # A nameless part of a file must not replace the whole of one that names its classes.
        if _same_text(old, texts, old_nameless) or (new_nameless and old and old <= texts):
            replaced |= in_file
    return replaced
