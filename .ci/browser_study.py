"""Studies by link in a real Chromium, against a real server. Usage: FOURFIVE BUNDLE"""

import csv
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from browser import STAGE, App, check, chromium, server, static_host
from playwright.sync_api import Browser, BrowserContext, Dialog, Page

ONLINE = """
[online]
id = "PID"
capture = ["wave"]
completed = "END?cc=S3CRET&id={participant}&wave={wave}"
withdrawn = "END?cc=left"
"""
BLOCKS = """
name = "blocks"
defaults = { speed = { model = "fixed", ms_per_row = 1000 } }
condition = [{ name = "a" }, { name = "b", dealer = "mine.rhai", previews = 0 }]
[[step]]
type = "consent"
title = "Taking part"
text = "This is the game. ![](game.png)"
[[step]]
type = "games"
order = "random"
[[step.after_each]]
type = "questionnaire"
question = [{ id = "fun", type = "likert", text = "Was it fun?" }]
"""
# The server runs it again, so a game verifies only if the page dealt the same pieces.
SCRIPT = """
fn deal(game) {
    let pieces = game.shuffle(["I", "J", "L", "O", "S", "T", "Z"]);
    game.note("rating", game.rating(pieces[0]));
    pieces[game.random(7)]
}
"""
GOMOKU = """
name = "gomoku"
condition = [{ name = "a", game = "gomoku", level = 1, size = 9, show = ["timer"] }]
[[step]]
type = "questionnaire"
title = "Before you play"
question = [
    { id = "luck", type = "slider", text = "How lucky are you?" },
    { id = "skill", type = "likert", text = "How good?", points = 11, low = "Poor", high = "Good" },
    { id = "why", type = "text", text = "Why?" },
    { id = "age", type = "number", text = "Your age?", required = false },
]
[[step]]
type = "games"
[[step]]
type = "debrief"
text = "Thank you, {participant}."
"""
# Headless Chromium shows every tab, so the page is told as a browser would tell it.
HIDE = """on => {
    Object.defineProperty(document, "hidden", { value: on, configurable: true });
    document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""
# What Safari on an iPad does.
LEAVE_FULL_SCREEN_TO_TYPE = """addEventListener("focusin", event => {
    if (event.target.tagName == "INPUT" && document.fullscreenElement) document.exitFullscreen();
}, true)"""
COUNT_STORED = """new Promise(done => {
    indexedDB.open("fourfive-studies").onsuccess = open => {
        const store = open.target.result.transaction("records").objectStore("records");
        store.count().onsuccess = count => done(count.target.result);
    };
})"""
FILL_STORAGE = """IDBObjectStore.prototype.add = () => {
    throw new DOMException("", "QuotaExceededError");
}"""
NOTE_PERSIST = "navigator.storage.persist = async () => (window.persists = true)"
Record = dict[str, Any]


@dataclass
class Site:
    program: Path
    folder: Path
    url: str
    end: str

    def link(self, study: str, participant: str) -> str:
        return f"{self.url}?study={study}&PID={participant}&wave=a%26b"

    def fourfive(self, *arguments: str | Path) -> None:
        subprocess.run([self.program, *arguments], check=True)

    def sign_in(self, context: BrowserContext) -> Page:
        page = context.new_page()
        page.goto(f"{self.url}admin")
        page.fill("#token", next((self.folder / "data").glob("*token*")).read_text().strip())
        with page.expect_navigation():
            page.press("#token", "Enter")
        return page

    def download(self, browser: Browser, study: str) -> Path:
        """Takes the data from the researcher's page."""
        with browser.new_context() as context:
            page = self.sign_in(context)
            page.goto(f"{self.url}admin?study={study}")
            with page.expect_download() as download:
                page.get_by_text("Download the data").click()
            download.value.save_as(self.folder / f"{study}.zip")
        self.fourfive("verify", self.folder / f"{study}.zip")
        return self.folder / f"{study}.zip"


def records(archive: Path, log: str, kind: str) -> list[Record]:
    with zipfile.ZipFile(archive) as logs:
        lines = [json.loads(line) for line in logs.read(f"{log}.jsonl").splitlines()]
    return [record for record in lines if record["type"] == kind]


def shows(app: App, screen: str) -> None:
    """Waits for a screen, and then until it takes keys and clicks."""
    app.titled("Study: " + screen.replace("?", r"\?"))
    app.page.wait_for_timeout(500)


def full_screen(app: App, screen: str) -> None:
    app.titled(rf"Study: (full screen\?|{screen})")
    app.press("KeyF")
    shows(app, screen)


def start_game(context: BrowserContext, link: str) -> App:
    app = App(context, link)
    full_screen(app, "consent")
    app.shot("study-consent")
    app.press("Tab", "Enter")
    shows(app, "game")
    return app


def top_out_and_answer(app: App) -> None:
    while "game" in app.page.title():
        app.press("Space")
    shows(app, "questions")
    app.press("Digit4", "Enter")


def refused(context: BrowserContext, link: str, why: str) -> None:
    app = App(context, link)
    app.titled("Study: refused")
    print(f"    ({why})")
    app.shot(f"study-{why}")
    app.page.close()


def interruptions(app: App) -> None:
    """Leaves the full screen, and then hides the tab, for 2 s each."""
    app.page.evaluate("document.exitFullscreen()")
    shows(app, "full screen?")
    app.shot("study-full-screen")
    app.page.wait_for_timeout(1500)
    app.click(480, 100)
    shows(app, "game")
    app.page.evaluate(HIDE, True)
    app.page.wait_for_timeout(2000)
    app.page.evaluate(HIDE, False)


def reload_with_unsent_keys(app: App) -> None:
    warnings = []

    def leave(dialog: Dialog) -> None:
        warnings.append(dialog.type)
        dialog.accept()

    app.page.route("**/chunks", lambda route: route.abort())
    app.press("KeyU")
    app.page.wait_for_timeout(2500)
    app.page.on("dialog", leave)
    app.page.reload()
    check("the browser warns before leaving", warnings == ["beforeunload"])
    app.page.unroute("**/chunks")
    shows(app, "continue?")
    app.shot("study-resume")
    app.press("Enter")
    full_screen(app, "instructions")
    app.press("Enter")
    shows(app, "game")


def whole_session(browser: Browser, site: Site) -> None:
    link = site.link("blocks", "007")
    context = browser.new_context(viewport=STAGE)
    app = start_game(context, link)
    interruptions(app)
    top_out_and_answer(app)
    shows(app, "game")
    reload_with_unsent_keys(app)
    context.set_offline(True)
    top_out_and_answer(app)
    shows(app, "not sent")
    app.shot("study-not-sent")
    with app.page.expect_download() as download:
        app.page.wait_for_timeout(1000)
        app.press("Enter")
    download.value.save_as(site.folder / "007.zip")
    check("nothing leads on while the server has not confirmed", app.page.url == link)
    context.set_offline(False)
    app.titled("Study: finished")
    app.shot("study-finished")
    end = f"{site.end}?cc=S3CRET&id=007&wave=a%26b"
    app.page.wait_for_url(end)
    print("ok: the page goes to the end URL")
    again = App(context, link)
    again.titled("Study: finished")
    check("only the secret stays in the browser", again.page.evaluate(COUNT_STORED) == 1)
    again.page.wait_for_url(end)
    context.close()


def its_data(browser: Browser, site: Site) -> None:
    data, own = site.download(browser, "blocks"), site.folder / "007.zip"
    site.fourfive("verify", own)
    with zipfile.ZipFile(data) as served, zipfile.ZipFile(own) as kept:
        logs = {name: served.read(name) for name in served.namelist()}
        check(
            "the server has what the browser had",
            logs == {n: kept.read(n) for n in kept.namelist()},
        )
    check("no log holds the completion code", all(b"S3CRET" not in log for log in logs.values()))
    first, second = (records(data, f"007/game-02{end}", "header")[0] for end in ("", "-attempt-2"))
    check("the broken game is played again with fresh pieces", first["seed"] != second["seed"])
    check("it is flagged", [r["game"] for r in records(data, "007/session", "interrupted")] == [2])
    keys = records(data, "007/game-02", "key")
    check("its unsent keys arrived", any(key["key"] == "KeyU" for key in keys))
    for kind in ("fullscreen", "hidden"):
        changes = records(data, "007/game-01", kind)
        check(f"{kind} is logged", len(changes) == 2 and changes[0]["on"] != changes[1]["on"])
        check("and the game stood still", changes[0]["t_us"] == changes[1]["t_us"])
    site.fourfive("study", "export", own, "--out", site.folder / "tables")
    with (site.folder / "tables" / "participants.csv").open() as table:
        rows = [(r["participant"], r["slot"], r["link_wave"]) for r in csv.DictReader(table)]
    check("those turned away took no slot; the link is exported", rows == [("007", "1", "a&b")])


def phone(browser: Browser) -> BrowserContext:
    return browser.new_context(
        viewport={"width": 376, "height": 660}, is_mobile=True, has_touch=True
    )


def turned_away(browser: Browser, site: Site) -> None:
    with phone(browser) as context:
        refused(context, site.link("blocks", "phone"), "phone")
    with browser.new_context(viewport=STAGE) as context:
        refused(context, site.link("blocks", "{{%PROLIFIC_PID%}}"), "placeholder")
        context.add_init_script(FILL_STORAGE)
        refused(context, site.link("blocks", "full"), "storage")


def one_at_a_time(browser: Browser, site: Site) -> None:
    link = site.link("blocks", "twice")
    with browser.new_context(viewport=STAGE) as context:
        App(context, link).titled(r"Study: (full screen\?|consent)")
        refused(context, link, "second-tab")
    with browser.new_context(viewport=STAGE) as context:
        refused(context, link, "second-browser")


def around_consent(browser: Browser, site: Site) -> None:
    """Follows one_at_a_time, whose visitor never consented."""
    link = site.link("blocks", "mover")
    with browser.new_context(viewport=STAGE) as context:
        context.add_init_script(NOTE_PERSIST)
        app = App(context, link)
        app.page.on("dialog", lambda dialog: dialog.accept())
        full_screen(app, "consent")
        check("the browser is asked to keep its storage", app.page.evaluate("window.persists"))
        app.page.reload()
        shows(app, "continue?")
        app.press("Enter")
        full_screen(app, "consent")
        context.set_offline(True)
        app.press("Tab", "Enter")
        shows(app, "loading")
        app.shot("study-awaits-slot")
        with app.page.expect_response("**/chunks"):
            context.set_offline(False)
        shows(app, "game")
    data = site.download(browser, "blocks")
    header = records(data, "mover/session", "session")[0]
    check("the slot is taken at consent, and only there", header["slot"] == 2)
    check("what came before the reload is kept", records(data, "mover/session", "resume"))
    with browser.new_context(viewport=STAGE) as context:
        page = site.sign_in(context)
        page.goto(f"{site.url}admin?study=blocks&participant=mover")
        page.get_by_role("button", name="Release the ID").click()
        released = page.inner_text("#release-link")
        refused(context, link, "released-without-link")
        shows(App(context, released), "continue?")


def failing_storage(browser: Browser, site: Site) -> None:
    with browser.new_context(viewport=STAGE) as context:
        app = start_game(context, site.link("blocks", "late"))
        app.page.evaluate(f"{FILL_STORAGE}; 0")
        top_out_and_answer(app)
        shows(app, "game")
        context.set_offline(True)
        app.press("KeyU")
        shows(app, "stopped")
        app.shot("study-stopped")
    ends = records(site.download(browser, "blocks"), "late/game-01", "end")
    check("without storage a session goes on while its records reach the server", ends)


def touch(app: App, *points: tuple[float, float]) -> None:
    """Moves a finger through the points, with frames in between as a real one has."""
    browser = app.page.context.new_cdp_session(app.page)
    for index, (x, y) in enumerate(points):
        phase = "touchMove" if index else "touchStart"
        browser.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": [{"x": x, "y": y}]})
        app.frames()
    browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    app.frames(3)
    browser.detach()


def answer_by_touch_and_reload(app: App) -> None:
    app.titled(r"Study: (full screen\?|questions)")
    touch(app, (188, 30))
    shows(app, "questions")
    touch(app, (74, 177))
    touch(app, (336, 312))
    touch(app, (188, 500))
    app.until("a field costs the full screen", lambda: app.page.evaluate("!document.fullscreen"))
    app.page.keyboard.type("one\ntwo", delay=60)
    app.shot("study-touch-questions")
    touch(app, (300, 177), (301, 155), (303, 120))
    app.shot("study-touch-scrolled")
    app.page.on("dialog", lambda dialog: dialog.accept())
    app.page.reload()
    shows(app, "continue?")
    touch(app, (280, 628))
    app.titled(r"Study: (full screen\?|questions)")
    touch(app, (188, 30))
    shows(app, "questions")
    app.shot("study-touch-restored")
    touch(app, (280, 628))
    app.titled(r"Study: (full screen\?|game)")
    touch(app, (188, 30))


def by_touch(browser: Browser, site: Site) -> None:
    with phone(browser) as context:
        context.add_init_script(LEAVE_FULL_SCREEN_TO_TYPE)
        app = App(context, site.link("gomoku", "touch"))
        answer_by_touch_and_reload(app)
        shows(app, "game")
        touch(app, (188, 356))
        app.shot("study-touch-aimed")
        touch(app, (150, 356))
        touch(app, (150, 356))
        app.page.wait_for_timeout(1500)
        app.shot("study-touch-game")
        touch(app, (300, 26))
        shows(app, "withdraw?")
        app.shot("study-touch-withdraw")
        touch(app, (80, 628))
        shows(app, "finished")
        app.page.reload()
        shows(app, "finished")
        app.shot("study-touch-debrief")
        check("no draft stays in the browser", app.page.evaluate(COUNT_STORED) == 1)
        app.page.wait_for_timeout(600)
        app.page.touchscreen.tap(280, 628)
        app.page.wait_for_url(f"{site.end}?cc=left")
    data = site.download(browser, "gomoku")
    answers = [answer["value"] for answer in records(data, "touch/session", "answer")]
    check(
        f"scrolling and a reload changed no answer: {answers}",
        answers == [10, 11, "one\ntwo", None],
    )
    first = records(data, "touch/game-01", "move")[0]
    check("the second tap on a point placed a stone", first["point"] == "d5")


def backups(_: Browser, site: Site) -> None:
    manual = (Path(__file__).parent.parent / "docs/researchers/server.md").read_text()
    command = re.findall(r"## Backing up.*?```sh\n(.*?)```", manual, re.DOTALL)[0]
    command = command.replace("server-data", "data")
    for _turn in range(2):
        subprocess.run(["sh", "-c", command], cwd=site.folder, check=True)
    check("the manual's backup can be repeated", (site.folder / "backup.sqlite").exists())


def main(program: Path, bundle: Path) -> None:
    with tempfile.TemporaryDirectory() as name, static_host(Path(name) / "end") as end:
        folder = Path(name)
        (folder / "end").mkdir()
        shutil.copy(Path(__file__).parent.parent / "docs/images/blocks.png", folder / "game.png")
        (folder / "mine.rhai").write_text(SCRIPT)
        studies = [folder / "blocks.toml", folder / "gomoku.toml"]
        for file, text in zip(studies, (BLOCKS, GOMOKU), strict=True):
            file.write_text(text + ONLINE.replace("END", end))
        with (
            server(program, *studies, "--data", folder / "data", "--web", bundle) as url,
            chromium() as browser,
        ):
            faults = (one_at_a_time, around_consent, failing_storage)
            for scenario in (turned_away, whole_session, its_data, *faults, by_touch, backups):
                print(f"== {scenario.__name__}")
                scenario(browser, Site(program, folder, url, end))


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
