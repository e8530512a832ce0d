"""What the browser tests share: servers on loopback, and the app's page in a real Chromium.

The app is drawn on a canvas, so a test reads its state from the page's title. With SHOTS set to
a folder, `shot` leaves screenshots there. CHROMIUM names a browser that is not on PATH.
"""

import os
import re
import shutil
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import (
    Browser,
    BrowserContext,
    Page,
    ViewportSize,
    sync_playwright,
)

PATIENCE_SECONDS = 90
# The app's stage at a scale of 1, so that a screen's points are the page's pixels.
STAGE: ViewportSize = {"width": 960, "height": 660}
FLAGS = [
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--enable-unsafe-swiftshader",
]


@contextmanager
def chromium(*flags: str, headless: bool = True) -> Iterator[Browser]:
    """A Chromium with WebGL in software."""
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if program is None:
        raise SystemExit("chromium is not on PATH; install it, or set CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=[*FLAGS, *flags], headless=headless
        )
        try:
            yield browser
        finally:
            browser.close()


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """A test's output is its claims."""


@contextmanager
def static_host(folder: Path) -> Iterator[str]:
    """Serves the files of a folder, and gives its URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=str(folder))) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/"
        finally:
            host.shutdown()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def server(program: Path, *arguments: str | Path, port: int | None = None) -> Iterator[str]:
    """Runs `fourfive serve` with these arguments, and gives its URL."""
    port = port or free_port()
    process = subprocess.Popen([program, "serve", *arguments, "--listen", f"127.0.0.1:{port}"])
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            if process.poll() is not None or time.monotonic() > deadline:
                raise AssertionError("the server did not start")
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}/"
    finally:
        process.terminate()
        process.wait()


def check(claim: str, holds: object) -> None:
    if not holds:
        raise AssertionError(claim)
    print(f"ok: {claim}", flush=True)


class App:
    """The app in a new tab. Each context is a browser of its own, with its own storage."""

    def __init__(self, context: BrowserContext, url: str) -> None:
        self.page: Page = context.new_page()
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.errors: list[str] = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.goto(url)

    def until(self, claim: str, holds: Callable[[], object]) -> None:
        """Polls until the claim holds."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not holds():
            if self.errors or time.monotonic() > deadline:
                self.shot("failure")
                raise AssertionError(f"{claim}; title: {self.page.title()!r}; {self.errors}")
            self.page.wait_for_timeout(50)
        print(f"ok: {claim}", flush=True)

    def titled(self, pattern: str) -> None:
        """Waits for a title, without its " - fourfive", that matches the expression whole."""
        whole = re.compile(f"(?:{pattern}) - fourfive")
        self.until(f"the page shows {pattern}", lambda: whole.fullmatch(self.page.title()))

    def frames(self, count: int = 2) -> None:
        for _ in range(count):
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def press(self, *keys: str) -> None:
        """Presses keys by their codes, letting the app see each."""
        for key in keys:
            self.page.keyboard.press(key)
            self.frames()

    def click(self, x: float, y: float) -> None:
        self.page.mouse.move(x, y)
        self.frames()
        self.page.mouse.click(x, y)
        self.frames()

    def shot(self, name: str) -> None:
        if folder := os.environ.get("SHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png")
