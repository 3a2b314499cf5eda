"""How often the lists are wrong in simulated schools, and how long the insights take on real comments.

python -m benchmarks.attention [CORPORA] [--runs N] [--themes TEACHERS]
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from engine import insights
from engine.analysis import analyze
from engine.dataset import Dataset
from engine.insights.digest import digest
from engine.insights.fairness import TEACHING
from engine.insights.selection import Selection
from engine.labels import ALERTS, ASPECTS

TEACHERS, STUDENTS, PLANTED = 900, 60, 18
USUAL, SPREAD, HIGH = 0.10, 0.03, 0.30
ROWS = 150_000


def _responses(teacher: np.ndarray, term: np.ndarray | str, score: np.ndarray) -> pd.DataFrame:
    key = pd.Series(teacher).astype("str")
    unknown = dict.fromkeys(["course", "course_type", "class_name", "questionnaire"], "")
    return pd.DataFrame(
        {
            **dict.fromkeys(["teacher_key", "teacher_id", "teacher", "class_key"], key),
            **unknown,
            **dict.fromkeys(["class_score", "unpaired_score", "enrolment"], np.nan),
            "term": term,
            "department": pd.Series(teacher % 20).astype("str"),
            "team": False,
            "evaluator": "student",
            "score": score,
            "scale": 100.0,
        }
    )


def school(shares: np.ndarray, rng: np.random.Generator) -> Dataset:
    """Two terms in which every reason can arise. `shares` has a row of true complaint shares for each."""
    teachers = shares.shape[1]
    complains = rng.random(shares.size * STUDENTS) < shares.ravel().repeat(STUDENTS)
    size = len(complains)
    score = (100 - rng.exponential(np.where(complains, 12, 4))).clip(0).round()
    term = np.repeat(["2024-2025-2", "2025-2026-1"], size // 2)
    # Half of the comments are on delivery and a fifth name no aspect.
    about = rng.choice([*TEACHING, ""], size, p=[0.1, 0.1, 0.5, 0.05, 0.05, 0.2])
    stance = np.where(complains, "negative", "positive")
    comments = pd.DataFrame(
        {
            "response": np.arange(size),
            "text": np.where(complains, "不好", "很好"),
            "sentiment": stance,
            "polarity": np.where(complains, -1.0, 1.0),
            **{aspect: np.where(about == aspect, stance, "") for aspect in ASPECTS},
            **dict.fromkeys(["suggestion", "canned", *ALERTS], False),
            "alert_status": "",
        }
    )
    return Dataset(_responses(np.tile(np.arange(teachers).repeat(STUDENTS), 2), term, score), comments)


def true_shares(rng: np.random.Generator, spread: float, planted: int) -> np.ndarray:
    """Drawn afresh each term, which is the harder case for falls. The first teachers are the planted ones."""
    shares = rng.normal(USUAL, spread, (2, TEACHERS)).clip(0)
    shares[:, :planted] = HIGH
    return shares


def simulate(spread: float, planted: int, seed: int) -> tuple[float, float]:
    """The share of ordinary teachers on either list, and of the planted ones on the attention list."""
    rng = np.random.default_rng(seed)
    data = school(true_shares(rng, spread, planted), rng)
    listed, praised = (find(data)["key"].astype(int) for find in (insights.attention, insights.exemplars))
    wrong = (listed >= planted).sum() + len(praised)
    return wrong / (TEACHERS - planted), (listed < planted).sum() / planted if planted else np.nan


def print_simulations(runs: int) -> None:
    print(f"{runs} schools each: others listed (mean, worst); planted found (mean, worst)")
    for spread, planted in ((0, 0), (SPREAD, 0), (0, PLANTED), (SPREAD, PLANTED)):
        wrong, found = np.array([simulate(spread, planted, seed) for seed in range(runs)]).T
        rates = f"{wrong.mean():.2%} {wrong.max():.2%}; {found.mean():.0%} {found.min():.0%}"
        print(f"SD {spread:.0%}, {planted} planted: {rates}")


def campus(corpora: Path) -> Dataset:
    """Real comments with their real teachers, as one term."""
    table = pd.read_csv(corpora / "campus.csv.gz", keep_default_na=False)
    table = table[table["text"].str.strip() != ""].head(ROWS).reset_index(drop=True)
    teacher = table["teacher"].str.removeprefix("T").astype(int).to_numpy()
    responses = _responses(teacher, "2025-2026-1", table["teacher_mean"].to_numpy() * 10)
    comments = pd.DataFrame({"response": table.index, "question": "", "text": table["text"], "label": ""})
    return analyze(Dataset(responses.assign(department=table["department"]), comments))


def print_times(data: Dataset) -> None:
    jobs: dict[str, Callable[[], object]] = {
        "figures of every teacher": lambda: insights.figures(data, insights.TEACHER),
        "aspects of every teacher": lambda: insights.aspect_profiles(data, insights.TEACHER),
        "attention list": lambda: insights.attention(data),
        "list to learn from": lambda: insights.exemplars(data),
        "a page's themes": lambda: digest(data, Selection()),
        "themes of every teacher": lambda: insights.themes(insights.remarks(data), insights.TEACHER),
    }
    for name, job in jobs.items():
        start = time.process_time()
        job()
        print(f"{name}: {time.process_time() - start:.2f} s of CPU on {len(data.responses):,} rows")


def print_themes(data: Dataset, teachers: int) -> None:
    """For checking by reading."""
    sizes = data.responses["teacher_key"].value_counts().sort_index()
    chosen = sizes[sizes.between(70, 250)].sample(teachers, random_state=2).index
    said = insights.remarks(data.where(data.responses["teacher_key"].isin(chosen)))
    for theme in insights.themes(said, insights.TEACHER).itertuples():
        print(
            theme.teacher_key, theme.kind, theme.topic, theme.students, theme.title, *theme.quotes, sep=" | "
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, nargs="?")
    parser.add_argument("--runs", type=int, default=20, help="simulated schools of each kind")
    parser.add_argument("--themes", type=int, default=0, help="print the themes of this many real teachers")
    arguments = parser.parse_args()
    if arguments.runs:
        print_simulations(arguments.runs)
    if arguments.corpora:
        data = campus(arguments.corpora)
        print_times(data)
        print_themes(data, arguments.themes)


if __name__ == "__main__":
    main()
