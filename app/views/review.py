"""复核: where a person has the last word on alerts and labels."""

from collections.abc import Callable
from functools import partial

from app import state
from app.parts import tabs, text
from app.parts.review import adaptation, alerts, doubts, log, spot_check

text.heading("复核", "核实预警，更正模型的判断。改动立即在所有页面和报告中生效，随时可以撤销。")
data = state.current()
sections: dict[str, Callable[[], None]] = {
    "预警": partial(alerts.show, data),
    "拿不准的评语": partial(doubts.show, data),
    "抽检": partial(spot_check.show, data),
    "更正记录": log.show,
    "模型适配": adaptation.show,
}
tabs.show(sections, "review")
