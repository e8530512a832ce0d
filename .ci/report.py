"""Recomputes every number in the report's figures with pandas and scipy: from the raw logs, and
again from the exported rows that are `included`.

Usage: report.py PATH/TO/fourfive
"""

import io
import json
import math
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from scipy import stats

PLAIN_FLOW = Path(__file__).parent / "../crates/study/tests/study/format-1/flow.toml"
# The number is the slot. Q2 replaces P2, who drops out, and P6 withdraws.
IDS = ["P1", "P2", "P3", "P4", "P6", "Q2"]
LEFT_OUT = {"P2": "replaced", "P6": "withdrawn"}
CELL = ["Group", "Condition"]
GAME = [*CELL, "who", "game"]
# The participants that an interval within participants needs.
FEWEST = 3
# The page rounds to two decimals.
TOLERANCE = 0.005 + 1e-9


def make_data(program: Path, template: str, folder: Path) -> None:
    """Bots play the template, and their logs are made those of participants."""

    def run(*args: str) -> None:
        subprocess.run([program, "study", *args], cwd=folder, check=True, stdout=subprocess.DEVNULL)

    study = folder / "study.toml"
    if template == "flow":
        shutil.copy(PLAIN_FLOW, study)
    else:
        run("new", "--from", template, "study.toml")
    # Bring in the groups, and make the games fast enough for a bot to top out.
    text = re.sub(r'(?m)^# (\[\[group]]|name = "|music = ")', r"\1", study.read_text())
    if template == "gomoku":
        text = re.sub(r"(?m)^# (\[\[condition]]|game = |time_limit_s = )", r"\1", text)
        text = text.replace('["weak", "strong"]', '["weak", "strong", "blocks"]')
    if template == "pytris":
        text = re.sub(r'(?m)^dealer = "(nicetris|bust-head)"', r"\g<0>\nline_goal = 20", text)
    study.write_text(text.replace("start_ms = 400, step_ms = 5", "start_ms = 150, step_ms = 5"))
    for who in IDS:
        run(
            "run",
            "study.toml",
            "--bot",
            "dellacherie",
            "--participant",
            who,
            "--data",
            "data",
        )
        make_participant(folder / "data" / who)
    for who in ("P2", "P4", "P6"):
        stop_in_game(folder / "data" / who, 3, withdraw=LEFT_OUT.get(who) == "withdrawn")
    run("report", "data", "--out", "report.html")
    run("export", "data", "--out", "tables")


def make_participant(folder: Path) -> None:
    """Gives the logs a person's marks: a slot, and the music, which fails in one game."""
    folder.with_suffix(".zip").unlink()
    for path in folder.glob("*.jsonl"):
        first, rest = path.read_text().split("\n", 1)
        header = json.loads(first) | {"player": "human"}
        if header["type"] == "session":
            header["slot"] = int(folder.name[1:])
        elif header["group"] == "music":
            header["music"] = (folder.name, header["game"]) != ("Q2", 2)
        path.write_text(json.dumps(header) + "\n" + rest)


def stop_in_game(folder: Path, game: int, withdraw: bool) -> None:
    """Leaves the logs as a crash in that game would, or a withdrawal just before it."""
    session, name = folder / "session.jsonl", f"game-{game:02}.jsonl"
    lines = session.read_text().splitlines(keepends=True)
    start = next(index for index, line in enumerate(lines) if name in line)
    if withdraw:
        finish = {"type": "finish", "t_us": json.loads(lines[start])["t_us"]}
        lines[start] = json.dumps(finish | {"outcome": "withdrawn"}) + "\n"
    session.write_text("".join(lines[: start + 1]))
    for path in folder.glob("game-*.jsonl"):
        if path.name == name and not withdraw:
            path.write_bytes(path.read_bytes()[:3000])
        elif path.name >= name:
            path.unlink()


def read_games(data: Path) -> pd.DataFrame:
    """The records of the games that count."""
    games = []
    for path in sorted(data.glob("*/game-*.jsonl")):
        lines = path.read_text().splitlines()
        header = json.loads(lines[0])
        silent = header["group"] == "music" and not header["music"]
        ended = lines[-1].startswith('{"type":"end"')
        if header["participant"] in LEFT_OUT or header["practice"] or silent or not ended:
            continue
        games.append(
            pd.DataFrame(map(json.loads, lines[1:])).assign(
                Group=header["group"] or "",
                Condition=header["condition"],
                who=header["participant"],
                game=header["game"],
                kind=header["kind"],
                has_goal=header["rules"].get("line_goal") is not None,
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
            if record["type"] != "answer" or record["value"] is None or who in LEFT_OUT:
                continue
            condition = conditions.get((who, record["game"])) if record["game"] else ""
            if condition is not None:
                answers.append(record | {"who": who, "Group": group, "Condition": condition})
    return pd.DataFrame(answers)


def included(tables: Path, name: str) -> pd.DataFrame:
    """The manual's filter, with the columns named as for the raw logs."""
    table = pd.read_csv(
        tables / f"{name}.csv", dtype={"group": str, "condition": str}, low_memory=False
    )
    table = table.astype({"included": bool}).query("included")
    table = table.rename(columns={"group": "Group", "condition": "Condition", "subject": "who"})
    return table.fillna(dict.fromkeys(CELL, ""))


def exported_games(tables: Path) -> pd.DataFrame:
    """The same records as `read_games` gives, but out of the tables."""
    games = included(tables, "games")
    games["has_goal"] = games["line_goal"].notna()
    restarts = games.loc[games.index.repeat(games["restarts"].fillna(0))]
    parts = [
        games.assign(type="end", t_us=games["duration_us"]),
        restarts.assign(type="restart", t_us=restarts["first_top_out_us"]),
        included(tables, "pieces").assign(type="piece", kind="blocks"),
        included(tables, "moves").assign(type="move", kind="gomoku"),
    ]
    return pd.concat([part for part in parts if not part.empty], ignore_index=True).copy()


def exported_answers(tables: Path) -> pd.DataFrame:
    answers = included(tables, "answers").dropna(subset="value")
    numbers = answers["number"].astype(object)
    return answers.assign(value=numbers.where(numbers.notna(), answers["value"]))


def within_reach(means: "pd.Series[float]", levels: list[str]) -> "pd.Series[float]":
    """Half of Cousineau and Morey's interval, for the conditions of each group and level."""
    reaches: dict[tuple[object, ...], float] = {}
    for key, own in means.dropna().reset_index(name="value").groupby(["Group", *levels]):
        wide = own.pivot_table(index="who", columns="Condition", values="value")
        wide = wide.loc[:, wide.count() > 1].dropna()
        people, conditions = wide.shape
        if people < FEWEST or conditions < 2:
            continue
        errors = wide.sub(wide.mean(axis=1), axis=0).sem()
        scale = stats.t.ppf(0.975, people - 1) * math.sqrt(conditions / (conditions - 1))
        if errors.min() > 1e-9:
            reaches |= {(key[0], name, *key[1:]): scale * error for name, error in errors.items()}
    index = pd.MultiIndex.from_tuples(list(reaches), names=[*CELL, *levels])
    return pd.Series(list(reaches.values()), index=index).astype(float)


def summarise(values: "pd.Series[float]", *levels: str) -> pd.DataFrame:
    """From a value per game to a mean per participant, and from those to the estimate."""
    keys = [*CELL, *levels]
    people = values.groupby([*keys, "who"]).mean().groupby(keys)
    table = people.agg(["count", "mean", "std", "sem"])
    reach = stats.t.ppf(0.975, table["count"] - 1) * table.pop("sem")
    table = table.assign(low=table["mean"] - reach, high=table["mean"] + reach)
    reach = within_reach(values.groupby([*keys, "who"]).mean(), list(levels))
    if not reach.empty:
        reach = reach.reindex(table.index)
        table = table.assign(within_low=table["mean"] - reach, within_high=table["mean"] + reach)
    return table.rename(columns={"count": "n", "mean": "Mean", "std": "SD"})


def summarise_shares(values: "pd.Series[float]", *levels: str) -> pd.DataFrame:
    """The same for percentages, with Wilson's interval where all have 0 or 100."""
    table, keys = summarise(values, *levels), [*CELL, *levels]
    for key, own in values.groupby([*keys, "who"]).mean().groupby(keys):
        if len(own) > 1 and own.isin([0, 100]).all():
            ends = stats.binomtest(int((own == 100).sum()), len(own)).proportion_ci(method="wilson")
            table.loc[table.index.isin([key]), ["low", "high"]] = [100 * ends.low, 100 * ends.high]
    bounds = table.filter(regex="low|high").columns
    table[bounds] = table[bounds].clip(0, 100)
    return table


def goal_tables(ends: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    reached = summarise_shares((ends["reason"] == "goal") * 100.0)
    for reason, name in {
        "goal": "Reached",
        "top-out": "Topped out",
        "time": "Out of time",
    }.items():
        reached[name] = (ends["reason"] == reason).groupby(CELL).sum()
    yield "goal-reached", reached
    yield "time-to-goal", summarise(ends["t_us"][ends["reason"] == "goal"] / 1e6)


def play_tables(games: pd.DataFrame, restart: bool) -> Iterator[tuple[str, pd.DataFrame]]:
    ends = games[games["type"] == "end"].set_index(GAME)
    yield "lines", summarise(ends["lines"])
    yield "score", summarise(ends["score"])

    games = games.assign(out=(games["type"] == "restart") | (games["reason"] == "top-out"))
    top_outs = games.groupby(GAME)["out"].sum()
    over = games[games["out"] | (games["type"] == "end")]
    has_goal = ends["has_goal"].astype(bool)
    if has_goal.any():
        yield from goal_tables(ends[has_goal])
    survival = summarise(over.groupby(GAME)["t_us"].min().loc[ends.index[~has_goal]] / 1e6)
    survival["Games"] = top_outs.groupby(CELL).size()
    survival["Cut by the limit"] = (top_outs == 0).groupby(CELL).sum()
    yield "survival", survival
    if restart:
        yield "top-outs", summarise(top_outs)

    pieces = games[games["type"] == "piece"].rename(columns={"piece": "Piece"})
    dealt = pieces[~pieces["from_hold"].astype(bool)]
    yield "pieces", summarise(dealt.groupby(GAME).size().astype(float))
    shares = dealt.groupby(GAME)["Piece"].value_counts(normalize=True).unstack(fill_value=0) * 100
    shares_long = shares.melt(ignore_index=False).set_index("Piece", append=True)
    yield "piece-shares", summarise_shares(shares_long["value"], "Piece")

    longest = ends["t_us"].max() / 1e6
    length = next(s for s in (5, 10, 15, 20, 30, 60) if longest <= 12 * s)
    stretch = (pieces["t_us"] // (length * 10**6)).clip(upper=math.ceil(longest / length) - 1)
    pieces["Time (s)"] = [f"{i * length}\N{EN DASH}{(i + 1) * length}" for i in stretch.astype(int)]
    for measure in ("pile_height", "bumpiness", "holes", "closed_holes"):
        yield (
            "mean-" + measure.replace("_", "-"),
            summarise(pieces.groupby(GAME)[measure].mean()),
        )
    for measure in ("pile_height", "bumpiness"):
        means = pieces.groupby([*GAME, "Time (s)"])[measure].mean()
        yield measure.replace("_", "-"), summarise(means, "Time (s)")


def gomoku_tables(games: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    results = games[games["type"] == "end"].set_index(GAME)["result"]
    wins = summarise_shares((results == "win") * 100.0)
    names = {"win": "Won", "draw": "Drawn", "loss": "Lost", "undecided": "Undecided"}
    for result, name in names.items():
        wins[name] = (results == result).groupby(CELL).sum()
    yield "wins", wins
    moves = games[games["type"] == "move"]
    yield "moves", summarise(moves.groupby(GAME).size().astype(float))
    own = moves[moves["by"] == "participant"]
    yield "thinking-time", summarise(own.groupby(GAME)["think_us"].mean() / 1e6)


def order_table(games: pd.DataFrame) -> pd.DataFrame:
    """Lines by a game's place. Every template has its practice first."""
    first = games["game"].min()
    ends = games[games["type"] == "end"]
    ends = ends.assign(Game=ends["game"] - first + 1)
    blocks = ends[ends["kind"] == "blocks"]
    if blocks["Game"].nunique() > 1:
        ends, table = blocks.assign(value=blocks["lines"]), summarise
    else:
        ends = ends[ends["kind"] == "gomoku"]
        ends, table = ends.assign(value=(ends["result"] == "win") * 100.0), summarise_shares
    # The places take the part that conditions have elsewhere.
    values = ends.assign(Group="", Condition=ends["Game"]).set_index([*CELL, "who"])["value"]
    return table(values).droplevel("Group").rename_axis("Game")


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
    _, start, rest = page.read_text().partition(f'<table id="{name}">')
    html = io.StringIO(start + rest.partition("</table>")[0])
    (table,) = pd.read_html(html, na_values=["\N{EN DASH}"])
    for column, prefix in {
        "95% interval": "",
        "Within participants": "within_",
    }.items():
        if column in table:
            ends = table.pop(column).astype(str).str.extract(r"\[(.*), (.*)]")
            table[[prefix + "low", prefix + "high"]] = ends.astype(float)
    table = table[table["Answers" if "Answers" in table else "n"] > 0]
    return table.assign(**{key: "" for key in keys if key not in table}).set_index(keys)


def compare(page: Path, games: pd.DataFrame, answers: pd.DataFrame, label: str) -> None:
    expected = dict(answer_tables(answers))
    restart = "restarting after a top-out" in page.read_text()
    for kind, played in games.groupby("kind"):
        expected.update(gomoku_tables(played) if kind == "gomoku" else play_tables(played, restart))
    expected["order"] = order_table(games)
    figures = set(re.findall(r'download="(.*?)\.svg"', page.read_text()))
    if figures != set(expected):
        sys.exit(f"{label}: figures are missing or unchecked: {figures ^ set(expected)}")
    for name, table in expected.items():
        pd.testing.assert_frame_equal(
            shown_table(page, name, [str(key) for key in table.index.names]).astype(float),
            table.astype(float),
            check_like=True,
            rtol=0,
            atol=TOLERANCE,
            obj=f"{label}: {name}",
        )
    numbers = sum(int(table.count().sum()) for table in expected.values())
    print(f"{label}: {numbers} numbers in {len(expected)} figures agree")


def check(program: Path, template: str, folder: Path) -> None:
    make_data(program, template, folder)
    page, data, tables = folder / "report.html", folder / "data", folder / "tables"
    games = read_games(data)
    compare(page, games, read_answers(data, games), f"{template}, from the logs")
    compare(
        page,
        exported_games(tables),
        exported_answers(tables),
        f"{template}, from the tables",
    )

    people = pd.read_csv(tables / "participants.csv", index_col="participant")
    assert people["exclusion_reason"].dropna().to_dict() == LEFT_OUT
    (attrition,) = pd.read_html(page, attrs={"id": "attrition"})
    shown = list(attrition.iloc[-1][["Started", "Finished", "Included"]])
    finished = (people["outcome"] == "completed").sum()
    assert shown == [len(people), finished, people["included"].sum()], shown


def main() -> None:
    program = Path(sys.argv[1]).resolve()
    for template in ("pytris", "flow", "workload", "gomoku"):
        with tempfile.TemporaryDirectory() as folder:
            check(program, template, Path(folder))


if __name__ == "__main__":
    main()
