"""Sound and video on a phone's screen, through `study run --browser`. Usage: FOURFIVE BUNDLE"""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from browser import App, check, chromium
from browser_study import HIDE, phone, shows, touch

CRATES = Path(__file__).parent.parent / "crates"
STUDY = """
name = "media"
full_screen = false
step = [
    { type = "video", name = "film", file = "film.mp4", title = "A film", text = "You can stop it." },
    { type = "sound", file = "tone.wav" },
]
"""
STOP = (100, 810)
PLAY = (290, 810)


@contextmanager
def lab(program: Path, bundle: Path, folder: Path) -> Iterator[str]:
    """Gives the address for P1, and then kills the program."""
    command: list[str | Path] = [
        program,
        "study",
        "run",
        "s.toml",
        "--browser",
        "--web",
        bundle,
    ]
    command += ["--data", "data", "--participant", "P1"]
    quiet = {**os.environ, "BROWSER": "true"}
    with subprocess.Popen(command, cwd=folder, env=quiet, stdout=subprocess.PIPE, text=True) as run:
        try:
            assert run.stdout
            yield run.stdout.readline().split()[-1]
        finally:
            run.kill()


def position(app: App) -> float:
    return float(app.page.evaluate("media.currentTime"))


def begin_the_film(app: App, log: Path) -> None:
    shows(app, "video")
    app.shot("media-start")
    touch(app, PLAY)
    app.until("the film plays", lambda: position(app) > 0.5)
    app.shot("media-playing")
    app.page.evaluate(HIDE, True)
    app.until("it pauses out of sight", lambda: app.page.evaluate("media.paused"))
    app.until(
        "the pause is in the data folder",
        lambda: log.exists() and "pause" in log.read_text(),
    )


def finish(app: App) -> None:
    shows(app, "continue?")
    app.press("Enter")
    shows(app, "video")
    app.shot("media-resumed")
    at = position(app)
    check(
        f"it waits where it was, at {at} s",
        at > 0.5 and app.page.evaluate("media.paused"),
    )
    touch(app, PLAY)
    app.until("it goes on at a press", lambda: position(app) > at)
    touch(app, STOP)
    shows(app, "finished")


def main(program: Path, bundle: Path) -> None:
    with (
        tempfile.TemporaryDirectory() as name,
        chromium() as browser,
        phone(browser) as context,
    ):
        folder = Path(name)
        (folder / "s.toml").write_text(STUDY)
        shutil.copy(CRATES / "study/templates/imagery/imagery-film.mp4", folder / "film.mp4")
        shutil.copy(CRATES / "app/src/tests/study/tone.wav", folder)

        def fourfive(*arguments: str) -> subprocess.CompletedProcess[str]:
            command: list[str | Path] = [program, *arguments]
            return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)

        def screen(link: str) -> App:
            app = App(context, link)
            app.page.set_viewport_size({"width": 390, "height": 844})
            return app

        with lab(program, bundle, folder) as link:
            app = screen(link)
            begin_the_film(app, folder / "data/P1/session.jsonl")
        app.page.close()
        check(
            "the folder verifies after a kill",
            fourfive("verify", "data").returncode == 0,
        )
        with lab(program, bundle, folder) as link:
            finish(screen(link))
        exported = fourfive("study", "export", "data", "--out", "tables")
        check(f"the folder exports: {exported.stderr}", exported.returncode == 0)
        with (folder / "tables/media.csv").open() as table:
            rows = [(row["media"], row["outcome"]) for row in csv.DictReader(table)]
        check(
            f"each is in the table once: {rows}",
            rows == [("film", "stopped"), ("sound", "ended")],
        )
        check("the session is packed", (folder / "data/P1.zip").exists())
        check(
            "the window names --browser",
            "--browser" in fourfive("study", "run", "s.toml").stderr,
        )


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
