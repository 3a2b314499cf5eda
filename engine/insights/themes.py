"""Clauses grouped by meaning, each group with its number of students and their own words."""

import sys

import numpy as np
import pandas as pd

from engine.insights.groups import SCHOOL, By, Groups
from engine.insights.wording import wording_keys
from engine.text.normalize import code_points

QUOTES = 3
FEWEST_STUDENTS = 2
# The lengths, in characters, that read best as a heading and as a quote.
_TITLE_LENGTH, _QUOTE_LENGTH = 6, 11
_CHARACTERS = sys.maxunicode + 1


def _students(rows: pd.DataFrame, groups: Groups) -> np.ndarray:
    """How many different responses each group of rows has."""
    return groups.count(~pd.DataFrame({"group": groups.number, "of": rows["response"]}).duplicated())


def _with_wording(said: pd.DataFrame, by: By) -> pd.DataFrame:
    """The remarks, where those on no usual topic take the wording that most students of their group share."""
    rest = said[said["topic"] == ""]
    keys = wording_keys(rest["text"])
    options = pd.DataFrame(
        {
            "row": rest.index[keys["text"]],
            "among": Groups(rest, [*by, "kind"]).number[keys["text"]],
            "response": rest["response"].to_numpy()[keys["text"]],
            "key": keys["key"],
        }
    )
    alike = Groups(options, ["among", "key"])
    options = options.assign(students=_students(options, alike)[alike.number])
    best = options.sort_values(["students", "key"], ascending=[False, True]).drop_duplicates("row")
    topic = said["topic"].mask(said["topic"] == "", best.set_index("row")["key"]).fillna("")
    return said.assign(topic=topic, label=said["topic"])[topic != ""].reset_index(drop=True)


def _lists(values: pd.Series, theme: pd.Series, count: int) -> list[list]:
    """Each theme's values, in their order."""
    ordered = values.take(np.argsort(theme.to_numpy(), kind="stable")).tolist()
    ends = np.bincount(theme, minlength=count).cumsum().tolist()
    return [ordered[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _typicality(members: pd.DataFrame) -> np.ndarray:
    """How common each clause's characters are in its theme, from 0 to 1."""
    lengths = members["text"].str.len().to_numpy(int)
    clause, theme = np.arange(len(members)).repeat(lengths), members["theme"].to_numpy()
    chars = code_points("".join(members["text"].tolist()))
    # A character counts once in a clause, or 太快了太快了 would be the most typical of all.
    first = ~pd.Index(clause * _CHARACTERS + chars).duplicated()
    clause = clause[first]
    used = pd.factorize(theme[clause] * _CHARACTERS + chars[first])[0]
    share = np.bincount(used)[used] / np.bincount(theme)[theme[clause]]
    return np.bincount(clause, np.sqrt(share), len(members)) / lengths


def _best(members: pd.DataFrame, length: int) -> pd.DataFrame:
    """Each theme's different clauses, best first. Ties fall to the text, never to the file's order."""
    misfit = np.abs(np.log(members["text"].str.len() / length))
    ranked = members.assign(merit=6 * members["typicality"] + members["strength"] - 1.5 * misfit)
    ranked = ranked[ranked.groupby("theme")["merit"].rank(method="dense", ascending=False) <= 4 * QUOTES]
    return ranked.sort_values(["merit", "text"], ascending=False).drop_duplicates(["theme", "text"])


def _words(members: pd.DataFrame, count: int) -> dict[str, list]:
    members = members[["theme", "comment", "response", "text", "strength"]].assign(
        typicality=_typicality(members)
    )
    titles = _best(members, _TITLE_LENGTH).drop_duplicates("theme").sort_values("theme")
    quotes = _best(members, _QUOTE_LENGTH).drop_duplicates(["theme", "response"])
    # The title is a quote already; it is repeated only where nobody put it differently.
    repeated = quotes["text"].to_numpy() == titles["text"].to_numpy()[quotes["theme"]]
    quotes = quotes[~repeated | ~quotes["theme"].duplicated(keep=False)].groupby("theme").head(QUOTES)
    comments = members.drop_duplicates(["theme", "comment"])
    return {
        "title": titles["text"].tolist(),
        "quotes": _lists(quotes["text"], quotes["theme"], count),
        "comments": _lists(comments["comment"], comments["theme"], count),
    }


def shown_quotes(label: str, title: str, quotes: list[str]) -> list[str]:
    """What stands under a theme's heading. Without a label the title is the heading, and is not repeated."""
    others = [quote for quote in quotes if quote != title]
    return [title, *others][:QUOTES] if label else others


def themes(said: pd.DataFrame, by: By = SCHOOL, top: int | None = 5) -> pd.DataFrame:
    """From `remarks`, the `top` themes of each kind in each group, largest first.

    the columns of `by`
    kind                  "praise", "complaint" or "suggestion"
    topic, aspect         what groups the clauses, the same in every term; an aspect's id or ""
    label                 our name for a usual topic, or "". Show it: not every student said the title
    students              responses with such a clause
    title, quotes         clauses as typed, not masked
    comments              rows of the dataset's comments

    Themes with no aspect (老师很好) tell a reader least, so they come after the others.
    """
    members = _with_wording(said, by)
    groups = Groups(members, [*by, "kind", "topic", "label"])
    table = groups.keys.assign(aspect=groups.commonest("aspect"), students=_students(members, groups))
    table = table.assign(vague=table["aspect"] == "")[table["students"] >= FEWEST_STUDENTS]
    table = table.sort_values([*by, "kind", "vague", "students"], ascending=[True] * (len(by) + 2) + [False])
    table = table.groupby([*by, "kind"]).head(top or len(table))
    members = members.assign(theme=table.index.get_indexer(groups.number))
    return (
        table.drop(columns="vague")
        .reset_index(drop=True)
        .assign(**_words(members[members["theme"] >= 0], len(table)))
    )
