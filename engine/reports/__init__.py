"""Excel, HTML and Word output, and the rules that make it safe to send."""

from engine.reports.downloads import referral_workbook, selection_workbook
from engine.reports.masking import mask
from engine.reports.raw import RAW_SUFFIXES, write_raw

__all__ = ["RAW_SUFFIXES", "mask", "referral_workbook", "selection_workbook", "write_raw"]
