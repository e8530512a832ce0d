"""Plays Blocks against the computer in a page, and then by link against a phone, with 200 ms of
delay each way and through a reload.

Usage: browser_versus.py PROGRAM BUNDLE
"""

import sys
import tempfile
from pathlib import Path

from browser import STAGE, App, check, chromium, server
from browser_rooms import PHONE, tap
from playwright.sync_api import Browser

PHONE_READY = (66, 514)
DELAY = """
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        setTimeout(() => send.call(this, text), 200);
    };
    const listen = WebSocket.prototype.addEventListener;
    WebSocket.prototype.addEventListener = function (kind, heard) {
        listen.call(this, kind, (event) => setTimeout(() => heard(event), 200));
    };
    for (const kind of ["open", "message", "close"]) {
        Object.defineProperty(WebSocket.prototype, `on${kind}`, {
            set(heard) {
                this[`_${kind}`] = heard;
                if (heard) this.addEventListener(kind, (event) => this[`_${kind}`]?.(event));
            },
        });
    }
"""


def against_the_computer(desk: App) -> None:
    desk.press("Enter")
    desk.titled("Blocks: versus")
    desk.press(*["Space"] * 14)
    desk.titled("Blocks: you lose")
    desk.press("KeyQ")


def by_link(browser: Browser, desk: App, url: str) -> None:
    desk.press("ArrowDown", "ArrowDown", "ArrowDown", "Enter")
    desk.titled("Blocks: waiting for a player")
    link = desk.page.url
    check("the page's address is the room's link", link.startswith(f"{url}?game=blocks&room="))
    phone = App(browser.new_context(viewport=PHONE, has_touch=True, is_mobile=True), link)
    for app in phone, desk:
        app.titled(r"Blocks: ready\?")
    phone.shot("versus-ready")
    tap(phone, PHONE_READY)
    desk.press("Enter")
    desk.titled("Blocks: versus")
    desk.press(*["Space"] * 6)
    desk.page.wait_for_timeout(700)
    phone.shot("versus-phone")
    desk.page.reload()
    phone.titled("Blocks: paused")
    desk.titled("Blocks: versus")
    desk.shot("versus-reloaded")
    # Only on top of the first six are so few enough.
    desk.press(*["Space"] * 8)
    desk.titled("Blocks: you lose")
    phone.titled("Blocks: you win")
    phone.shot("versus-won")


def main(program: Path, bundle: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        chromium() as browser,
        server(program, "--data", data, "--web", str(bundle)) as url,
    ):
        context = browser.new_context(viewport=STAGE)
        context.add_init_script(DELAY)
        desk = App(context, url)
        desk.titled("Home")
        desk.press("Digit1", "KeyV")
        against_the_computer(desk)
        by_link(browser, desk, url)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
