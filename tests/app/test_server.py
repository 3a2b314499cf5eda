import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from streamlit import config, net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins

from app import server
from engine.errors import PingjiaoError

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Protocol": "streamlit",
}


def _get(address, path, **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=60)
    try:
        connection.request("GET", path, headers=headers)
        return connection.getresponse()
    finally:
        connection.close()


@pytest.fixture
def configured(monkeypatch):
    """The launcher's settings in this process, against an environment that asks for the opposite."""
    monkeypatch.setenv("STREAMLIT_BROWSER_GATHER_USAGE_STATS", "true")
    monkeypatch.setenv("STREAMLIT_SERVER_ENABLE_CORS", "false")
    monkeypatch.setattr(config, "_config_options", None)
    for name in ("get_internal_ip", "get_external_ip"):
        monkeypatch.setattr(net_util, name, lambda: pytest.fail("looked up this machine's address"))
    server.configure(8501)


def test_the_environment_cannot_switch_on_usage_statistics(configured):
    assert config.get_option("browser.gatherUsageStats") is False


def test_judging_a_foreign_origin_looks_nothing_up(configured):
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")


def test_it_listens_on_loopback_alone():
    with server.listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_a_taken_port_is_explained_if_asked_for_and_avoided_if_not(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with pytest.raises(PingjiaoError, match=f"{taken}.*--port"):
            server.listen(taken)
        monkeypatch.setattr(server, "USUAL_PORT", taken)
        with server.listen(None) as listener:
            assert listener.getsockname()[1] != taken


@pytest.mark.parametrize(
    ("headers", "accepted"),
    [
        ({}, True),
        ({"Host": "localhost:8501", "Origin": "http://localhost:8501"}, True),
        ({"Host": "elsewhere.invalid"}, False),
        ({"Host": "127.0.0.1.elsewhere.invalid"}, False),
        ({"Origin": "http://elsewhere.invalid"}, False),
        ({"Origin": "http://127.0.0.1:1"}, False),
        ({"Origin": "null"}, False),
    ],
)
def test_only_its_own_name_and_its_own_pages_are_served(shared_address, headers, accepted):
    assert _get(shared_address, "/", **headers).status == (200 if accepted else 403)
    assert _get(shared_address, "/_stcore/stream", **headers, **UPGRADE).status == (101 if accepted else 403)


def test_the_browser_is_told_to_load_nothing_from_elsewhere(shared_address):
    assert _get(shared_address, "/").getheader("Content-Security-Policy").startswith("default-src 'self'")
