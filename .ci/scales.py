"""Scores the answers to scales.toml with pandas, and compares the export and the report."""

import re
import sys
from pathlib import Path

import pandas as pd


def check(out: Path) -> None:
    keys = ["subject", "game", "condition"]
    items = pd.read_csv(out / "answers.csv").pivot(index=keys, columns="question", values="number")
    items["boring"] = 6 - items["boring"]
    assert items["again"].isna().any()
    scores = pd.read_csv(out / "scores.csv", index_col=keys)["score"].astype(float)
    pd.testing.assert_series_equal(scores, items.mean(axis=1) * 3, check_names=False)
    summary = pd.read_csv(out / "summary.csv", index_col="subject")
    page = re.sub(r"(<[^>]*>)+", "|", (out / "report.html").read_text(encoding="utf-8"))
    for condition, own in items.groupby("condition"):
        means = scores[own.index].groupby("subject").mean()
        assert (summary[f"enjoyment_{condition}"] - means).abs().max() < 1e-9
        first = own.dropna().groupby("subject").head(1)
        alpha = 3 / 2 * (1 - first.var().sum() / first.sum(axis=1).var())
        assert alpha > 0.5, alpha
        assert f"|enjoyment|after {condition}|3|{len(first)}|{alpha:.2f}|" in page, alpha


if __name__ == "__main__":
    check(Path(sys.argv[1]))
    print("pandas agrees with the scores and with Cronbach's alpha")
