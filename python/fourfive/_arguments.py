"""Checks of arguments that several functions share, and their form for the native part."""

import json
import operator
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

AnyPath: TypeAlias = str | os.PathLike[str]

LARGEST_SEED = 2**64 - 1
MOST_THREADS = 1024
_MORE_THAN_ANY_SCRIPT = 1 << 22


def whole(name: str, value: Any, least: int, most: int) -> int:
    """``value`` as an int, if it is a whole number within the bounds."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {number}")
    return number


def thread_count(threads: int | None) -> int:
    """The number asked for, or that of the cores which this process may use."""
    if threads is not None:
        return whole("threads", threads, 1, MOST_THREADS)
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def dealer_argument(dealer: AnyPath, settings: Mapping[str, Any] | None) -> dict[str, Any]:
    """A dealer's name, with the content of its file if it is a script."""
    name = os.fspath(dealer)
    if not name.lower().endswith(".rhai"):
        if settings:
            raise ValueError(
                f"dealer_settings are for a script, and {name!r} is none; "
                "a built-in dealer's setting follows a colon, as in 'skewed-random:40'"
            )
        return {"name": name, "script": None, "settings": {}}
    with open(name, "rb") as file:
        script = list(file.read(_MORE_THAN_ANY_SCRIPT))
    return {"name": Path(name).name, "script": script, "settings": dict(settings or {})}


def to_json(value: Any) -> str:
    """JSON in which NumPy's numbers count as Python's."""

    def plain(item: Any) -> Any:
        if isinstance(item, np.generic | np.ndarray):
            return item.tolist()
        raise TypeError(f"an argument cannot be a {type(item).__name__}: {item!r}")

    return json.dumps(value, default=plain, allow_nan=False, sort_keys=True)
