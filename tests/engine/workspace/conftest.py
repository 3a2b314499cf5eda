import pytest

from engine.workspace import Workspace, readings
from tests.engine.workspace.support import ScriptedReader


@pytest.fixture
def install(monkeypatch):
    """Puts in a model, as an upgrade would."""

    def install(*arguments, **options):
        reader = ScriptedReader(*arguments, **options)
        monkeypatch.setattr(readings, "load_reader", lambda lexicons: reader)
        return reader

    return install


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "工作区 #1"


@pytest.fixture
def workspace(folder, install):
    install()
    return Workspace.open(folder)
