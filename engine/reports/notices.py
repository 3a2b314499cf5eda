"""What the output says of itself."""

from engine.insights.quoting import SMALLEST_CLASS
from engine.reports.masking import MASK

NO_VERDICT = "不是人事考核结论"
AUTOMATIC = f"情感、方面和主题等标签由程序自动判定，可能有误，仅供改进教学参考，{NO_VERDICT}。"
INTERNAL = "内部资料：含评语原文、评分和原表行号，可能据此认出学生。仅限教学管理部门使用，请勿转发给教师。"
# The same words in every report, so that they never tell whether anything was held back from this one.
PRIVACY = (
    f"为保护学生，评价少于 {SMALLEST_CLASS} 份的教学班不显示，也不计入任何数字；"
    f"评语中的联系方式、学号和自我介绍以 {MASK} 代替；评语的顺序与提交顺序无关，也不与评分对应。"
    "所有报告都按同一规则筛选评语，不一定收录每一条。"
)
TERMS = (
    "有效评语不含“无”之类的空话和到处粘贴的套话。"
    "批评率是写了有效评语的学生中，写了负面或褒贬兼有评语的比例。只统计学生的评价，不含督导和同行。"
)
MANAGERS = "供教学管理人员使用，请勿转发给教师或学生"
LISTS = "名单只提示先去了解谁，请读过评语再作判断。"
