"""The school's, or one college's, share of a term's tables."""

from dataclasses import dataclass

import pandas as pd

from engine.insights import COLLEGE, SCHOOL
from engine.reports.edition import Edition, Scope

UNNAMED_COLLEGE = "未注明院系"


@dataclass(frozen=True, eq=False)
class Unit:
    name: str
    term: str
    scope: Scope
    classes: pd.DataFrame
    subjects: pd.DataFrame
    colleges: pd.DataFrame  # the highest complaint share first
    lists: dict[str, pd.DataFrame]
    bands: pd.DataFrame  # band, classes


def _unit(edition: Edition, name: str, scope: Scope, department: str | None) -> Unit:
    def own(table: pd.DataFrame) -> pd.DataFrame:
        return table if department is None else table[table["department"] == department]

    classes, bands = own(edition.classes), [band for band, _ in edition.rules.bands]
    return Unit(
        name,
        edition.term,
        scope,
        classes,
        own(edition.subjects),
        own(edition.colleges).sort_values("complaint_share", ascending=False),
        {title: own(table) for title, table in edition.lists.items()},
        pd.DataFrame({"band": bands, "classes": [int(classes["band"].eq(band).sum()) for band in bands]}),
    )


def school_unit(edition: Edition) -> Unit:
    return _unit(edition, "全校", edition.scopes(SCHOOL, edition.said)[""], None)


def college_units(edition: Edition) -> list[Unit]:
    """None where the file names no college."""
    if edition.roster["department"].eq("").all():
        return []
    scopes = edition.scopes(COLLEGE, edition.said)
    return [_unit(edition, name or UNNAMED_COLLEGE, scope, name) for name, scope in scopes.items()]
