"""The logs of games of Blocks, as what was seen and what was chosen."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import AnyPath
from ._spaces import Observation, afterstate_type
from ._tables import DataWarning


@dataclass(frozen=True, eq=False)
class Decision:
    """One piece's placement, in the terms of ``fourfive/BlocksPlacement-v0``."""

    observation: Observation
    action_mask: NDArray[np.int8]
    action: int
    afterstates: NDArray[np.void]
    #: The index of the chosen one among the afterstates.
    chosen: int
    #: These four name the row of the table ``pieces``.
    subject: str
    game: int
    attempt: int
    piece_number: int
    condition: str
    #: When the turn began, on the game's clock, and how long it took.
    t_us: int
    duration_us: int


def decisions(path: AnyPath, *, study: str | None = None) -> Iterator[Decision]:
    """Replays every game of Blocks under ``path``, whether or not it counts in the analysis.

    A damaged log is left out, with a `DataWarning`.
    """
    return _walk(_native.Logs(path, study))


def _walk(logs: _native.Logs) -> Iterator[Decision]:
    while True:
        fields = next(logs, None)
        for remark in logs.take_warnings():
            warnings.warn(remark, DataWarning, stacklevel=2)
        if fields is None:
            return
        record = afterstate_type(*fields["observation"]["board"].shape)
        fields["afterstates"] = np.frombuffer(fields["afterstates"], record)
        yield Decision(**fields)
