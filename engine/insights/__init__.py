"""What an office learns from labelled comments. Each function answers for all groups in one call."""

from engine.insights.aspects import aspect_profiles
from engine.insights.figures import figures, teacher_names
from engine.insights.groups import CLASS, COLLEGE, COURSE, SCHOOL, TEACHER, students
from engine.insights.lists import Reason, attention, exemplars, previous_term
from engine.insights.quoting import SMALLEST_CLASS, in_small_class, quotable, substantive
from engine.insights.remarks import remarks
from engine.insights.scores import ScoreRules
from engine.insights.themes import themes
from engine.insights.topics import KINDS

__all__ = [
    "CLASS",
    "COLLEGE",
    "COURSE",
    "KINDS",
    "SCHOOL",
    "SMALLEST_CLASS",
    "TEACHER",
    "Reason",
    "ScoreRules",
    "aspect_profiles",
    "attention",
    "exemplars",
    "figures",
    "in_small_class",
    "previous_term",
    "quotable",
    "remarks",
    "students",
    "substantive",
    "teacher_names",
    "themes",
]
