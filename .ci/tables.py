"""Checks the export that tables.sh made, with pandas and openpyxl at their defaults."""

import re
import sys
from pathlib import Path

import openpyxl
import pandas as pd

COMMENT = '=1+1, "好" <b>&\n\tü '
IDS = ["007", "891e3", "P-1", "P_1"]
INFERRED = {
    "boolean": {"boolean"},
    "integer": {"integer", "floating"},  # pandas has no missing integer by default
    "number": {"integer", "floating"},
    "text": {"string"},
    "number or text": {"string"},
}
CELL_TYPES = {
    "boolean": "b",
    "integer": "n",
    "number": "n",
    "text": "s",
    "number or text": "ns",
}


def check_csv(out: Path) -> None:
    for name, columns in pd.read_csv(out / "codebook.csv").groupby("table"):
        table = pd.read_csv(out / f"{name}.csv")
        assert list(table.columns) == list(columns["column"]), name
        assert list(table["subject"].unique()) == [f"sub-{id}" for id in IDS], name
        assert table["included"].equals(table["exclusion_reason"].isna()), name
        assert set(table["study"]) == {"flow"} and table["study_hash"].nunique() == 1, name
        for column, kind in zip(columns["column"], columns["type"], strict=True):
            values = table[column].dropna()
            # CSV has no way to say that digits are text.
            if column != "seed" and not values.empty:
                found = pd.api.types.infer_dtype(values)
                assert found in INFERRED[kind], (name, column, found)
    assert f"'{COMMENT}" in list(pd.read_csv(out / "answers.csv")["value"])
    games = pd.read_csv(out / "games.csv")
    assert (games["interrupted"].sum(), games["damaged"].sum()) == (2, 2)
    assert games["included"].equals(~(games["practice"] | games["damaged"]))
    assert games["lines"].isna().equals(games["interrupted"] | (games["kind"] == "gomoku"))
    moves = pd.read_csv(out / "moves.csv").groupby("subject")["think_us"].agg(["size", "sum"])
    gomoku = games[games["kind"] == "gomoku"]
    assert list(moves["size"]) == list(gomoku["moves"])
    five = (gomoku["reason"] == "five").to_numpy()
    assert list(moves["sum"][five]) == list(gomoku["duration_us"][five])


def check_summary(out: Path) -> None:
    summary = pd.read_csv(out / "summary.csv", index_col="subject")
    assert all(re.fullmatch(r"[A-Za-z]\w{0,63}", name) for name in summary.columns)
    games = pd.read_csv(out / "games.csv").query("included")
    answers = pd.read_csv(out / "answers.csv").query("included").dropna(subset="number")
    answers = answers[answers["option"].isna() & answers["passed"].isna()]
    measures = [(name, games, name) for name in ["lines", "score"]]
    measures += [(str(name), rows, "number") for name, rows in answers.groupby("question")]
    for measure, rows, column in measures:
        rows = rows.fillna({"condition": ""})
        wide = rows.pivot_table(column, "subject", "condition").reindex(summary.index)
        assert not wide.empty, measure
        for condition, expected in wide.items():
            name = re.sub(r"\W+", "_", f"{measure}_{condition}").rstrip("_")
            pd.testing.assert_series_equal(summary[name].astype(float), expected, check_names=False)


def check_workbook(out: Path) -> None:
    book = openpyxl.load_workbook(out / "tables.xlsx")
    assert book.sheetnames == [
        "participants",
        "games",
        "answers",
        "scores",
        "moves",
        "screens",
        "trials",
        "summary",
        "codebook",
        "pieces",
    ], book.sheetnames
    rows = book["codebook"].iter_rows(min_row=2, values_only=True)
    kinds = {(row[0], row[1]): str(row[2]) for row in rows}
    for name in ["participants", "games", "answers", "scores", "moves", "summary", "pieces"]:
        for heading, *cells in book[name].iter_cols():
            allowed = CELL_TYPES[kinds[name, heading.value]]
            found = {cell.data_type for cell in cells if cell.value is not None}
            assert found <= set(allowed), (name, heading.value, found)
    assert [cell.value for cell in book["participants"]["B"]][1:] == IDS
    assert any(COMMENT in row for row in book["answers"].iter_rows(values_only=True))
    sheet = pd.read_excel(out / "tables.xlsx", sheet_name="pieces")
    table = pd.read_csv(out / "pieces.csv")
    # pandas reads booleans with gaps as numbers from a workbook, but as objects from CSV.
    flags = {name: "boolean" for name in table.columns if kinds["pieces", name] == "boolean"}
    pd.testing.assert_frame_equal(sheet.astype(flags), table.astype(flags))


def check_bids(out: Path) -> None:
    assert pd.read_csv(out / "participants.tsv", sep="\t")["participant_id"].is_unique
    for name, files in [
        ("pieces", "*_task-blocks_*_events.tsv"),
        ("moves", "*_task-gomoku_*_events.tsv"),
        ("keys", "*_run-*_beh.tsv"),
        ("games", "*_task-games_beh.tsv"),
        ("answers", "*_task-questions_beh.tsv"),
        ("scores", "*_task-scales_beh.tsv"),
    ]:
        parts = [pd.read_csv(path, sep="\t") for path in out.glob(f"*/beh/{files}")]
        assert sum(map(len, parts)) == len(pd.read_csv(out / f"{name}.csv")), name


if __name__ == "__main__":
    for check in (check_csv, check_summary, check_workbook, check_bids):
        check(Path(sys.argv[1]))
    print("pandas and openpyxl read the tables")
