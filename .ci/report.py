"""Recomputes every number in the report's figures from the raw logs, with pandas and scipy.

Usage: report.py PATH/TO/fourfive
"""

import json
import math
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from scipy import stats

BOTS = 5
CELL = ["Group", "Condition"]
GAME = [*CELL, "who", "game"]
# The page rounds to two decimals.
TOLERANCE = 0.005 + 1e-9


def make_data(program: Path, template: str, folder: Path) -> None:
    """Bots play the template; then one game is cut short, as a crash would leave it."""

    def run(*args: str) -> None:
        subprocess.run([program, "study", *args], cwd=folder, check=True, stdout=subprocess.DEVNULL)

    run("new", "--from", template, "study.toml")
    study = folder / "study.toml"
    # Bring in the groups, and make the games fast enough for a bot to top out.
    text = re.sub(r'(?m)^# (\[\[group]]|name = "|music = ")', r"\1", study.read_text())
    if template == "gomoku":
        text = re.sub(r"(?m)^# (\[\[condition]]|game = |time_limit_s = )", r"\1", text)
        text = text.replace('["weak", "strong"]', '["weak", "strong", "blocks"]')
    study.write_text(text.replace("start_ms = 400, step_ms = 5", "start_ms = 150, step_ms = 5"))
    for _ in range(BOTS):
        run("run", "study.toml", "--bot", "dellacherie", "--data", "data")
    (folder / "data/bot-2.zip").unlink()
    cut = folder / "data/bot-2/game-03.jsonl"
    cut.write_bytes(cut.read_bytes()[:3000])
    run("report", "data", "--out", "report.html")


def read_games(data: Path) -> pd.DataFrame:
    """The records of the games that count."""
    games = []
    for path in sorted(data.glob("*/game-*.jsonl")):
        lines = path.read_text().splitlines()
        header = json.loads(lines[0])
        if header["practice"] or not lines[-1].startswith('{"type":"end"'):
            continue
        games.append(
            pd.DataFrame(map(json.loads, lines[1:])).assign(
                Group=header["group"] or "",
                Condition=header["condition"],
                who=header["participant"],
                game=header["game"],
                kind=header["kind"],
                restarts=header["rules"].get("restart_on_top_out"),
            )
        )
    return pd.concat(games, ignore_index=True)


def read_answers(data: Path, games: pd.DataFrame) -> pd.DataFrame:
    """The answers that count."""
    conditions = games.groupby(["who", "game"])["Condition"].first()
    answers = []
    for path in sorted(data.glob("*/session.jsonl")):
        header, *records = map(json.loads, path.read_text().splitlines())
        who, group = header["participant"], header["group"] or ""
        for record in records:
            if record["type"] != "answer" or record["value"] is None:
                continue
            condition = conditions.get((who, record["game"])) if record["game"] else ""
            if condition is not None:
                answers.append(record | {"who": who, "Group": group, "Condition": condition})
    return pd.DataFrame(answers)


def summarise(values: "pd.Series[float]", *levels: str) -> pd.DataFrame:
    """From a value per game to a mean per participant, and from those to the estimate."""
    keys = [*CELL, *levels]
    people = values.groupby([*keys, "who"]).mean().groupby(keys)
    table = people.agg(["count", "mean", "std", "sem"])
    reach = stats.t.ppf(0.975, table["count"] - 1) * table.pop("sem")
    table = table.assign(low=table["mean"] - reach, high=table["mean"] + reach)
    return table.rename(columns={"count": "n", "mean": "Mean", "std": "SD"})


def play_tables(games: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    ends = games[games["type"] == "end"].set_index(GAME)
    yield "lines", summarise(ends["lines"])

    games = games.assign(out=(games["type"] == "restart") | (games["reason"] == "top-out"))
    top_outs = games.groupby(GAME)["out"].sum()
    over = games[games["out"] | (games["type"] == "end")]
    survival = summarise(over.groupby(GAME)["t_us"].min() / 1e6)
    survival["Games"] = top_outs.groupby(CELL).size()
    survival["Cut by the limit"] = (top_outs == 0).groupby(CELL).sum()
    yield "survival", survival
    if games["restarts"].any():
        yield "top-outs", summarise(top_outs)

    pieces = games[games["type"] == "piece"].rename(columns={"piece": "Piece"})
    dealt = pieces[~pieces["from_hold"].astype(bool)]
    yield "pieces", summarise(dealt.groupby(GAME).size().astype(float))
    shares = dealt.groupby(GAME)["Piece"].value_counts(normalize=True).unstack(fill_value=0) * 100
    shares_long = shares.melt(ignore_index=False).set_index("Piece", append=True)
    yield "piece-shares", summarise(shares_long["value"], "Piece")

    longest = ends["t_us"].max() / 1e6
    length = next(s for s in (5, 10, 15, 20, 30, 60) if longest <= 12 * s)
    stretch = (pieces["t_us"] // (length * 10**6)).clip(upper=math.ceil(longest / length) - 1)
    pieces["Time (s)"] = [f"{i * length}\N{EN DASH}{(i + 1) * length}" for i in stretch]
    for measure in ("pile_height", "bumpiness"):
        means = pieces.groupby([*GAME, "Time (s)"])[measure].mean()
        yield measure.replace("_", "-"), summarise(means, "Time (s)")


def gomoku_tables(games: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    results = games[games["type"] == "end"].set_index(GAME)["result"]
    wins = summarise((results == "win") * 100.0)
    names = {"win": "Won", "draw": "Drawn", "loss": "Lost", "undecided": "Undecided"}
    for result, name in names.items():
        wins[name] = (results == result).groupby(CELL).sum()
    yield "wins", wins
    moves = games[games["type"] == "move"]
    yield "moves", summarise(moves.groupby(GAME).size().astype(float))
    own = moves[moves["by"] == "participant"]
    yield "thinking-time", summarise(own.groupby(GAME)["think_us"].mean() / 1e6)


def answer_tables(answers: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    for question, rows in answers.groupby("question"):
        name = f"answer-{question!s}"
        if not isinstance(rows["value"].iloc[0], str):
            yield name, summarise(rows.set_index([*CELL, "who"])["value"].astype(float))
        elif not rows["value"].iloc[0].startswith("Written by"):
            counts = rows.rename(columns={"value": "Option"}).groupby([*CELL, "Option"]).size()
            total = counts.groupby(CELL).transform("sum")
            yield name, pd.DataFrame({"Answers": counts, "Of": total})


def shown_table(page: Path, name: str, keys: list[str]) -> pd.DataFrame:
    (table,) = pd.read_html(page, attrs={"id": name}, na_values=["\N{EN DASH}"])
    if "95% interval" in table:
        interval = table.pop("95% interval").astype(str)
        table[["low", "high"]] = interval.str.extract(r"\[(.*), (.*)]").astype(float)
    if "Answers" in table:
        table = table[table["Answers"] > 0]
    return table.assign(**{key: "" for key in keys if key not in table}).set_index(keys)


def check(program: Path, template: str, folder: Path) -> None:
    make_data(program, template, folder)
    page, games = folder / "report.html", read_games(folder / "data")
    expected = dict(answer_tables(read_answers(folder / "data", games)))
    for kind, played in games.groupby("kind"):
        expected.update((gomoku_tables if kind == "gomoku" else play_tables)(played))
    figures = set(re.findall(r'download="(.*?)\.svg"', page.read_text()))
    if figures != set(expected):
        sys.exit(f"{template}: figures are missing or unchecked: {figures ^ set(expected)}")
    for name, table in expected.items():
        pd.testing.assert_frame_equal(
            shown_table(page, name, [str(key) for key in table.index.names]).astype(float),
            table.astype(float),
            check_like=True,
            rtol=0,
            atol=TOLERANCE,
            obj=f"{template}: {name}",
        )
    numbers = sum(int(table.count().sum()) for table in expected.values())
    print(f"{template}: {numbers} numbers in {len(expected)} figures agree")


def main() -> None:
    program = Path(sys.argv[1]).resolve()
    for template in ("pytris", "flow", "workload", "gomoku"):
        with tempfile.TemporaryDirectory() as folder:
            check(program, template, Path(folder))


if __name__ == "__main__":
    main()
