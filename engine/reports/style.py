"""The colours and the typeface of workbooks, Word files and pages."""

FONT = "微软雅黑"
ACCENT, TINT, GREY, RULE = "#2B5FB0", "#E8EEF7", "#5F6B7C", "#DDE2EA"
SERIES = ("#4579C8", "#E6A23C", "#2F9E8B", "#D95C54", "#8E6FC1", "#8793A6")
TONES = {"positive": "#2F9E8B", "negative": "#D95C54", "mixed": "#E6A23C", "neutral": "#7D9BC9"}
TONES |= dict.fromkeys(("empty", "canned"), "#8793A6")
