"""The three models, as the browse page uses them."""

from collections.abc import Hashable
from threading import Thread

import streamlit as st
from streamlit.runtime.scriptrunner import add_script_run_ctx

from app import state
from app.parts import comments, text
from engine.analysis import relabel
from engine.classifier import Classifier
from engine.dataset import Dataset
from engine.errors import PingjiaoError
from engine.labels import MODELS, SENTIMENTS
from engine.workspace import Settings


@st.cache_resource(max_entries=4, show_spinner=False)
def _trained(key: Hashable, model: str, settings: Settings, _data: Dataset) -> Classifier:
    from engine.bayes import train  # SciPy is slow to load

    return train(_data, model, settings.lexicons, settings.rule)


def _key() -> Hashable:
    """Training takes seconds, so a correction is not a reason to do it again."""
    return state.workspace().data_revision, tuple(state.chosen_terms()), hash(state.settings())


def is_ready(model: str) -> bool:
    """Whether this tab knows that `classifier` will answer at once."""
    return model == "default" or st.session_state.get(f"trained_{model}") == _key()


def classifier(model: str, data: Dataset) -> Classifier:
    if model == "default":
        return state.workspace().reader()
    trained = _trained(_key(), model, state.settings(), data)
    st.session_state[f"trained_{model}"] = _key()
    return trained


def prepare(data: Dataset) -> None:
    """Trains the browse page's second opinion while the user reads another page."""
    arguments = (_key(), "weighted-nb", state.settings(), data)
    add_script_run_ctx(Thread(target=_trained, args=arguments, daemon=True)).start()


def note(model: str, data: Dataset) -> str:
    """What a user should know about how the model was trained, if anything."""
    return getattr(classifier(model, data), "note", "")


def names(model: str) -> dict[str, str]:
    return SENTIMENTS if model == "default" else state.settings().rule.names


def _relabelled(data: Dataset, model: str, key: Hashable) -> Dataset:
    with st.spinner("正在训练朴素贝叶斯模型…"):
        trained = classifier(model, data)
    return relabel(data, trained)


def as_read_by(model: str, data: Dataset) -> Dataset:
    return data if model == "default" else state.derived(_relabelled, data, model, _key())


def _reading(sentence: str, model: str, data: Dataset) -> str:
    reader = classifier(model, data)
    (sentiment,), _, (confidence,) = reader.classify([sentence])
    tags = [comments.judged_tag(sentiment, confidence, names(model))]
    if model == "default":
        tags += comments.label_tags(state.workspace().reader().read([sentence]).iloc[0])
    return comments.highlighted(sentence, reader.evidence(sentence)) + comments.tag_line(tags)


@st.dialog("试一句话", width="medium")
def try_sentence(data: Dataset) -> None:
    sentence = st.text_input(
        "输入一句评语，看三个模型各自怎么读", placeholder="例如：人很好，就是讲得太快"
    ).strip()
    for model, name in MODELS.items() if sentence else ():
        with st.card(name, height="content"), st.spinner("正在训练…"):
            try:
                st.html(_reading(sentence, model, data))
            except PingjiaoError as error:
                st.caption(text.escape(error))
