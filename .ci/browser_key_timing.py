"""Types into a game in Chromium through XTEST, and holds the logged intervals against the typed.

Usage: browser_key_timing.py BUNDLE
Needs Linux, Xvfb, openbox and libXtst.
"""

import ctypes
import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice, pairwise
from pathlib import Path

from browser import check, chromium, static_host
from browser_play import clear_a_line, finish
from playwright.sync_api import Browser

# A longer game would top out.
GAMES, PRESSES = 3, 100
# W3C codes, and X11's codes for them.
KEYS = {"ArrowLeft": 113, "ArrowUp": 111, "ArrowRight": 114, "KeyZ": 52}


@contextmanager
def virtual_desktop() -> Iterator[None]:
    """An X server of our own with a window manager, which DISPLAY then names."""
    with ExitStack() as running:
        screen = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
        server = running.enter_context(subprocess.Popen(["Xvfb", *screen], stdout=subprocess.PIPE))
        running.callback(server.terminate)
        assert server.stdout
        os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        os.environ.pop("WAYLAND_DISPLAY", None)
        running.callback(running.enter_context(subprocess.Popen(["openbox"])).terminate)
        yield


def type_keys() -> list[tuple[str, bool, float]]:
    """Returns each key, whether it went down, and when, in milliseconds."""
    x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    check("the display opens", display.value)
    # A new window's keyboard is in its address bar until the page is clicked.
    xtest.XTestFakeMotionEvent(display, -1, 40, 400, ctypes.c_ulong(0))
    for down in (True, False):
        xtest.XTestFakeButtonEvent(display, 1, down, ctypes.c_ulong(0))
    x11.XFlush(display)
    time.sleep(1)
    typed: list[tuple[str, bool, float]] = []
    for key, code in islice(cycle(KEYS.items()), PRESSES):
        for down in (True, False):
            # Steps of the golden ratio spread evenly over 20 to 100 ms, in time with no frame rate.
            time.sleep(0.020 + 0.080 * (len(typed) * 0.61803398875 % 1))
            xtest.XTestFakeKeyEvent(display, code, down, ctypes.c_ulong(0))
            typed.append((key, down, time.monotonic() * 1e3))
            x11.XFlush(display)
    x11.XCloseDisplay(display)
    return typed


def play(browser: Browser, url: str) -> dict[str, list[float]]:
    """The error of each interval of one game, for both of a key's times."""
    with browser.new_context(no_viewport=True) as context:
        # Only a personal best keeps its log, and that takes a line.
        app = clear_a_line(context, url)
        typed = type_keys()
        records = map(json.loads, finish(app).splitlines())
    logged = [it for it in records if it["type"] == "key" and it["key"] in KEYS][-len(typed) :]
    same = [(it["key"], it["down"]) for it in logged] == [(key, down) for key, down, _ in typed]
    check("the log's keys are those that were typed", same)

    def errors(field: str) -> list[float]:
        offsets = [it[field] / 1e3 - at for it, (*_, at) in zip(logged, typed, strict=True)]
        return [abs(later - earlier) for earlier, later in pairwise(offsets)]

    return {field: errors(field) for field in ("event_us", "t_us")}


def main(bundle: Path) -> None:
    with virtual_desktop(), static_host(bundle) as url, chromium(headless=False) as browser:
        games = [play(browser, url) for _ in range(GAMES)]
    print(f"Error of the intervals, in ms:\n{'median':>18}{'p95':>8}{'max':>8}")
    for field in games[0]:
        errors = sorted(error for game in games for error in game[field])
        figures = (errors[math.ceil(len(errors) * share) - 1] for share in (0.5, 0.95, 1))
        print(f"{field:10}" + "".join(f"{figure:8.2f}" for figure in figures))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
