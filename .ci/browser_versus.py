"""Plays Blocks against the computer in a page, and then by link against a phone, with 200 ms of
delay each way and through a reload.

Usage: browser_versus.py PROGRAM BUNDLE
"""

import sys
import tempfile
from pathlib import Path

from browser import STAGE, App, check, chromium, server
from browser_touch import Phone
from playwright.sync_api import Browser

PHONE_READY = (66, 735)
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


def top_out(desk: App) -> None:
    """Keys that come during a countdown do nothing, so it drops pieces until the game is over."""

    def is_lost() -> bool:
        desk.press("Space")
        return "you lose" in desk.page.title()

    desk.until("dropping every piece loses", is_lost)


def against_the_computer(desk: App) -> None:
    desk.press("Enter")
    desk.titled("Blocks: versus")
    top_out(desk)
    desk.press("KeyQ")


def by_link(browser: Browser, desk: App, url: str) -> None:
    desk.press(*["ArrowDown"] * 4, "Enter")
    desk.titled("Blocks: waiting for a player")
    link = desk.page.url
    check("the page's address is the room's link", link.startswith(f"{url}?game=blocks&room="))
    phone = Phone(browser, link)
    for app in phone, desk:
        app.titled(r"Blocks: ready\?")
    phone.shot("versus-ready")
    phone.touch([PHONE_READY])
    desk.press("Enter")
    desk.titled("Blocks: versus")
    desk.page.wait_for_timeout(3000)
    desk.press(*["Space"] * 6)
    desk.page.wait_for_timeout(700)
    phone.shot("versus-phone")
    desk.page.reload()
    phone.titled("Blocks: paused")
    desk.titled("Blocks: versus")
    desk.shot("versus-reloaded")
    top_out(desk)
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
