"""The same figures term after term, and the complaints that come back."""

from collections.abc import Mapping

import pandas as pd

from engine.insights.credibility import wilson

_MOST_RECURRING = 10


def over_terms(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """One table from each term's rows of `figures` or `aspect_profiles`, in the order given.

    `low` and `high` bound the complaint share, so that noise is not taken for a trend. Scores go onto
    a scale of 100 where the terms' scales differ.
    """
    table = pd.concat([rows.assign(term=term) for term, rows in tables.items()], ignore_index=True)
    if "scale" in table and table.loc[table["scored"] > 0, "scale"].nunique() > 1:
        table = table.assign(score=table["score"] * 100 / table["scale"], scale=100.0)
    low, high = wilson(table["complaint_share"].to_numpy(), table["commenters"].to_numpy())
    return table.assign(low=low, high=high)


def recurring_complaints(found: Mapping[str, pd.DataFrame], aspect: str | None = None) -> list[pd.DataFrame]:
    """From each term's `themes`, earliest first: the complaints of several terms, each as a row a term.

    Those that the last term still has come first, then those of most terms and of most students.
    """
    table = pd.concat([rows.assign(term=term) for term, rows in found.items()], ignore_index=True)
    about = table["aspect"] == aspect if aspect else table["aspect"] != ""
    topics = table[(table["kind"] == "complaint") & about].groupby("topic")
    last = list(found)[-1]

    def weight(rows: pd.DataFrame) -> tuple[bool, int, int]:
        return rows["term"].iloc[-1] == last, len(rows), rows["students"].sum()

    return sorted((rows for _, rows in topics if len(rows) > 1), key=weight, reverse=True)[:_MOST_RECURRING]
