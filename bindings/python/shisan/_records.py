"""Files of games, in every format that the toolbox knows."""

import os
import warnings
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from . import _native
from ._native import Position, Record
from ._types import Path, Size

Games: TypeAlias = Record | Position | Iterable[Record | Position]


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
    path: Path,
    *,
    rule: str = "freestyle",
    size: Size = 15,
    skip_bad: bool = False,
    encoding: str | None = None,
) -> Iterator[Record]:
    """The games of a file, whose content tells its format.

    `rule` and `size` apply where it does not say. A bad game is a `ValueError`, or with `skip_bad`
    a warning. `encoding`, such as "gbk", is for a file that is not in UTF-8, in place of a guess.
    """
    return _games(_native.Reader(os.fsdecode(path), rule, size, encoding), skip_bad)


def loads(
    data: str | bytes,
    *,
    rule: str = "freestyle",
    size: Size = 15,
    skip_bad: bool = False,
    encoding: str | None = None,
) -> Iterator[Record]:
    """As `read`, from the content of a file."""
    # The BOM overrules any other encoding that the text names.
    content = data.removeprefix("\ufeff").encode("utf-8-sig") if isinstance(data, str) else data
    return _games(_native.Reader(bytes(memoryview(content)), rule, size, encoding), skip_bad)


def as_records(games: Games) -> Iterator[Record]:
    series = [games] if isinstance(games, Record | Position) else games
    return (Record(game) if isinstance(game, Position) else game for game in series)


def _encode(games: Games, format: str, encoding: str | None) -> bytes:
    data, losses = _native.encode(as_records(games), format, encoding)
    if losses is not None:
        warnings.warn(losses, RecordWarning, stacklevel=3)
    return data


def dumps(games: Games, format: str = "sgf", *, encoding: str | None = None) -> bytes:
    """The content of a file in a format: sgf, pos, psq, lib or jsonl.

    A lib is in `encoding`, or else in the one that its games were read in. The others are UTF-8.
    """
    return _encode(games, format, encoding)


def write(
    path: Path,
    games: Games,
    format: str | None = None,
    *,
    encoding: str | None = None,
    force: bool = False,
) -> None:
    """As `dumps`, to a file in the format that its name ends in.

    A file that exists is a `FileExistsError`, unless `force` is set. A failure leaves it as it was.
    """
    if format is None:
        format = os.path.splitext(path)[1].removeprefix(".")
    _native.check_output(path, format, force)
    data = _encode(games, format, encoding)
    # `games` may have taken hours to come.
    _native.check_output(path, format, force)
    _native.replace_file(path, data)
