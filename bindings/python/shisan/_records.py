"""Files of games, in every format that the toolbox knows."""

import os
import warnings
from collections.abc import Iterable, Iterator

from . import _native
from ._native import Position, Record
from ._types import Path, Size


class RecordWarning(UserWarning):
    """Something in a file was repaired, guessed or left out."""


def _games(reader: _native.Reader, skip_bad: bool) -> Iterator[Record]:
    for record, fault, remarks in reader:
        for remark in remarks:
            warnings.warn(remark, RecordWarning, stacklevel=2)
        if record is not None:
            yield record
        elif skip_bad:
            warnings.warn(fault, RecordWarning, stacklevel=2)
        else:
            raise ValueError(fault)


def read(
    path: Path, *, rule: str = "freestyle", size: Size = 15, skip_bad: bool = False
) -> Iterator[Record]:
    """The games of a file, whose content tells its format.

    `rule` and `size` apply where it does not say. A bad game is a `ValueError`, or with `skip_bad`
    a warning.
    """
    return _games(_native.Reader(os.fsdecode(path), rule, size), skip_bad)


def loads(
    data: str | bytes, *, rule: str = "freestyle", size: Size = 15, skip_bad: bool = False
) -> Iterator[Record]:
    """As `read`, from the content of a file."""
    # The BOM overrules any other encoding that the text names.
    content = data.removeprefix("\ufeff").encode("utf-8-sig") if isinstance(data, str) else data
    return _games(_native.Reader(bytes(memoryview(content)), rule, size), skip_bad)


def _encode(games: Record | Position | Iterable[Record | Position], format: str) -> bytes:
    series = [games] if isinstance(games, Record | Position) else games
    records = (Record(game) if isinstance(game, Position) else game for game in series)
    data, losses = _native.encode(records, format)
    if losses is not None:
        warnings.warn(losses, RecordWarning, stacklevel=3)
    return data


def dumps(games: Record | Position | Iterable[Record | Position], format: str = "sgf") -> bytes:
    """The content of a file in a format: sgf, pos, psq, lib or jsonl."""
    return _encode(games, format)


def write(
    path: Path, games: Record | Position | Iterable[Record | Position], format: str | None = None
) -> None:
    """Writes a file in the format that its name ends in. A failure leaves an old file as it was."""
    ending = os.path.splitext(path)[1].removeprefix(".")
    _native.replace_file(path, _encode(games, ending if format is None else format))
