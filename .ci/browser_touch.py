"""Plays Blocks by touch on an emulated phone, alone and in a study. Usage: FOURFIVE BUNDLE"""

import sys
import tempfile
import time
from pathlib import Path

from browser import App, check, chromium, server
from browser_study import Site, records, shows
from playwright.sync_api import Browser

STUDY = """
name = "touch"
devices = ["touch"]
full_screen = false
online = { id = "PID" }
defaults = { rules = "modern", show = ["score", "timer"] }
condition = [{ name = "a", speed = { model = "fixed", ms_per_row = 5000 } }]
step = [{ type = "instructions", text = "Fill rows.", show_keys = true }, { type = "games" }]
"""
Place = tuple[float, float]
HOME_CARD = (195, 380)
WELL, LEFT, TURN, DROP = (160, 300), (50, 800), (340, 800), (240, 735)


class Phone(App):
    def __init__(self, browser: Browser, url: str, size: tuple[int, int] = (390, 844)) -> None:
        context = browser.new_context(
            viewport={"width": size[0], "height": size[1]}, has_touch=True, is_mobile=True
        )
        super().__init__(context, url)
        self.screen = context.new_cdp_session(self.page)

    def touch(self, *steps: list[Place], seconds: float = 0.05) -> None:
        """Puts fingers down and moves them, at a pace that a slow machine does not change."""
        start = time.time() - len(steps) * seconds
        for index, fingers in enumerate([*steps, []]):
            adds = index == 0 or len(fingers) > len(steps[index - 1])
            self.screen.send(
                "Input.dispatchTouchEvent",
                {
                    "type": "touchStart" if adds else "touchMove" if fingers else "touchEnd",
                    "touchPoints": [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)],
                    "timestamp": start + index * seconds,
                },
            )
        self.frames()

    def choose(self, place: Place, title: str) -> None:
        """Taps a button, once the page takes that for no double tap."""
        self.page.wait_for_timeout(500)
        self.touch([place])
        self.titled(title)

    def flick(self) -> None:
        self.touch([(160, 300)], [(160, 340)], [(160, 400)], seconds=0.02)


def alone(browser: Browser, url: str) -> None:
    phone = Phone(browser, url)
    phone.titled("Home")
    phone.choose(HOME_CARD, "Blocks")
    phone.shot("touch-title")
    phone.choose(WELL, "Blocks: score 0")
    phone.flick()
    phone.shot("touch-game")
    phone.choose((345, 28), "Blocks: paused")
    phone.shot("touch-paused")
    phone.choose((320, 735), "Blocks: leave this game\\?")
    phone.shot("touch-leave")
    phone.choose((100, 290), "Blocks: paused")
    phone.choose((345, 28), "Blocks: score 0")
    for _ in range(25):
        if "over" not in phone.page.title():
            phone.flick()
    phone.titled("Blocks: game over")
    phone.page.wait_for_timeout(500)
    phone.choose((320, 735), "Blocks: score 0")
    phone.page.context.close()


def in_a_study(browser: Browser, site: Site) -> None:
    phone = Phone(browser, f"{site.url}?study=touch&PID=finger")
    shows(phone, "instructions")
    phone.shot("touch-instructions")
    phone.choose((300, 810), "Study: game")
    phone.frames()
    phone.touch([WELL], [(190, 302)], [(220, 305)])
    phone.touch([WELL])
    phone.touch([LEFT], [LEFT, TURN])
    phone.flick()
    phone.shot("touch-study")
    while "game" in phone.page.title():
        phone.touch([DROP])
    shows(phone, "finished")
    keys = records(site.download(browser, "touch"), "finger/game-01", "key")
    presses = [key for key in keys if key["down"]]
    names = " ".join(key["key"].removeprefix("Touch") for key in presses[:6])
    check(
        f"gestures and buttons reach the server: {names}",
        names == "GestureRight GestureRight GestureRotateClockwise "
        "ButtonLeft ButtonRotateClockwise GestureHardDrop",
    )
    gap = presses[4]["event_us"] - presses[3]["event_us"]
    check(f"each has its event's own time: {gap} us apart", abs(gap - 50_000) < 2_000)


def main(program: Path, bundle: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "touch.toml").write_text(STUDY)
        arguments = (folder / "touch.toml", "--data", folder / "data", "--web", bundle)
        with server(program, *arguments) as url, chromium() as browser:
            alone(browser, url)
            in_a_study(browser, Site(program, folder, url, ""))


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
