"""Starts the web app so that only this computer's own browser reaches it, and it reaches nobody."""

import socket
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import streamlit as st
import uvicorn
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit import net_util
from streamlit.web import bootstrap

from app.parts.failure import show_failure
from engine.errors import PingjiaoError

FOLDER = Path(__file__).parent
ADDRESS = "127.0.0.1"
USUAL_PORT = 8501
# The second line of defence: were a comment ever rendered as markup, the browser would still fetch nothing.
POLICY = (
    "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; form-action 'self'; frame-ancestors 'none'"
)


class LocalOnly:
    """Refuses a request under a foreign name (DNS rebinding) or from any page but our own."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = POLICY
            await send(message)

        if scope["type"] == "lifespan" or _is_local(Headers(scope=scope)):
            await self.app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(f"只能在本机通过 {ADDRESS} 访问。", 403)(scope, receive, send)


def _is_local(headers: Headers) -> bool:
    host = headers.get("host", "")
    own = f"http://{host}"
    return host.partition(":")[0] in (ADDRESS, "localhost") and headers.get("origin", own) == own


def _flags(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flags(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def configure(port: int) -> None:
    options = tomllib.loads((FOLDER / "streamlit.toml").read_text(encoding="utf-8"))
    bootstrap.load_config_options({**dict(_flags(options)), "server.port": port})
    # Streamlit judges an unknown Origin by asking outside hosts for this machine's addresses.
    net_util.get_internal_ip = net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def listen(port: int | None) -> socket.socket:
    """On the given port, or else on the usual one, or any free one if that is taken."""
    try:
        return socket.create_server((ADDRESS, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        raise PingjiaoError(
            f"无法使用端口 {port}：它已被占用，或系统不允许使用。请用 --port 换一个端口，或去掉这个选项。"
        ) from error


def run(port: int | None, announce: Callable[[str], None]) -> None:
    """Serves until interrupted. `announce` gets the address once a browser may connect to it."""
    with listen(port) as listener:
        port = listener.getsockname()[1]
        configure(port)
        app = st.App(FOLDER / "main.py", middleware=[Middleware(LocalOnly)], on_script_error=show_failure)
        announce(f"http://{ADDRESS}:{port}")
        config = uvicorn.Config(
            app, log_level="error", ws_per_message_deflate=False, timeout_graceful_shutdown=3
        )
        uvicorn.Server(config).run([listener])
