"""The label ids, in their fixed order, and their Chinese names."""

SENTIMENTS = {
    "positive": "正面",
    "negative": "负面",
    "mixed": "褒贬兼有",
    "neutral": "中性",
    "empty": "无内容",
}
COMPLAINTS = ("negative", "mixed")

ASPECTS = {
    "attitude": "教学态度",
    "content": "教学内容",
    "delivery": "教学方法",
    "interaction": "互动答疑",
    "workload": "作业负担",
    "assessment": "考核给分",
    "outcome": "学习收获",
    "resources": "教学条件",
}
# What a comment says of an aspect; "" where it says nothing.
STANCES = ("", "positive", "negative", "neutral")
STANCE_NAMES = {"positive": "肯定", "negative": "批评", "neutral": "提及"}

ALERTS = {
    "conduct": "师德师风",
    "distress": "学生心理",
    "safety": "安全隐患",
    "abuse": "辱骂攻击",
}
ALERT_STATUSES = {"open": "待核实", "confirmed": "已确认", "dismissed": "已排除"}

EVALUATORS = {"student": "学生", "supervisor": "督导", "peer": "同行"}

MODELS = {
    "default": "内置模型",
    "weighted-nb": "加权朴素贝叶斯",
    "plain-nb": "普通朴素贝叶斯",
}
