"""How long jobs tell a page or a terminal where they are."""

from collections.abc import Callable

# Called with a Chinese description of the step and the share of the job that is done.
Progress = Callable[[str, float], None]


def silent(step: str, done: float) -> None:
    """Report to nobody."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a sub-job that fills `start` to `end` of the whole."""
    return lambda step, done: progress(step, start + (end - start) * done)
