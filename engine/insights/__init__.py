"""What an office learns from labelled comments. Each function answers for all groups in one call."""

from engine.insights.aspects import aspect_profiles
from engine.insights.figures import figures, teacher_names
from engine.insights.groups import CLASS, COLLEGE, COURSE, SCHOOL, TEACHER, students
from engine.insights.quoting import SMALLEST_CLASS, in_small_class, quotable, substantive
from engine.insights.scores import ScoreRules

__all__ = [
    "CLASS",
    "COLLEGE",
    "COURSE",
    "SCHOOL",
    "SMALLEST_CLASS",
    "TEACHER",
    "ScoreRules",
    "aspect_profiles",
    "figures",
    "in_small_class",
    "quotable",
    "students",
    "substantive",
    "teacher_names",
]
