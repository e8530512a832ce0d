"""A study's tables as data frames."""

from __future__ import annotations

import tempfile
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import AnyPath

if TYPE_CHECKING:
    import pandas as pd

_DTYPES = {"boolean": "boolean", "integer": "Int64", "number": "object"}


class DataWarning(UserWarning):
    """Something about a study's data that its analysis should take into account."""


def read_study(
    path: AnyPath,
    *,
    study: str | None = None,
    keep_withdrawn: bool = False,
    keep_replaced: bool = False,
    keep_no_music: bool = False,
    allowed_failures: int | None = None,
    pool_versions: bool = False,
    opponent_revision: int | None = None,
) -> dict[str, pd.DataFrame]:
    """The tables of ``fourfive study export`` by name, with ``codebook``. The flags are its own."""
    selection = {
        "study": study,
        "keep_withdrawn": keep_withdrawn,
        "keep_replaced": keep_replaced,
        "keep_no_music": keep_no_music,
        "allowed_failures": allowed_failures,
        "pool_versions": pool_versions,
        "opponent_revision": opponent_revision,
    }
    with tempfile.TemporaryDirectory(prefix="fourfive-") as name:
        folder = Path(name)
        names, remarks = _native.export(path, folder, selection)
        codebook = _read(folder / "codebook.csv", {})
        tables = {}
        for table in names:
            columns = codebook[codebook["table"] == table]
            types = dict(zip(columns["column"], columns["type"], strict=True))
            tables[table] = _read(folder / f"{table}.csv", types)
    for remark in remarks:
        warnings.warn(remark, DataWarning, stacklevel=2)
    return {**tables, "codebook": codebook}


def _read(file: Path, types: dict[str, str]) -> pd.DataFrame:
    """Reads a table in which an apostrophe marks every text, so that "007" and "NA" stay texts."""
    # It takes a while to load, and a learner's workers never need it.
    import pandas as pd

    names = [name[1:] for name in pd.read_csv(file, nrows=0).columns]
    dtypes: dict[Any, Any] = {name: _DTYPES.get(types.get(name, ""), "string") for name in names}
    table = pd.read_csv(
        file,
        header=0,
        names=names,
        dtype=dtypes,
        keep_default_na=False,
        na_values=[""],
    )
    for name in names:
        if types.get(name) == "number or text":
            table[name] = pd.Series([_number_or_text(it) for it in table[name]], dtype=object)
        elif dtypes[name] == "object":
            # The reader of pandas 2 may round the last digit, and Python's does not.
            table[name] = table[name].astype("float64")
        elif dtypes[name] == "string":
            table[name] = table[name].str.slice(1)
    return table


def _number_or_text(cell: Any) -> Any:
    if not isinstance(cell, str):
        return cell
    return cell[1:] if cell.startswith("'") else float(cell)
