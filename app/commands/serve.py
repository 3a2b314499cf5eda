"""`pingjiao serve`, which is also what a bare `pingjiao` does."""

from contextlib import suppress
from typing import Annotated

import typer


def serve(
    port: Annotated[
        int | None,
        typer.Option("--port", min=0, max=65535, metavar="端口", help="默认用 8501，被占用时自动另选。"),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="不自动打开浏览器。")] = False,
) -> None:
    """打开网页界面（只有本机能访问）。"""
    import threading
    import webbrowser

    from app import server

    def announce(url: str) -> None:
        typer.echo(f"评教分析已启动：{url}\n使用期间请不要关闭这个窗口；按 Ctrl+C 退出。")
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    with suppress(KeyboardInterrupt):
        server.run(port, announce)
