"""The kinds of argument that several modules take."""

from collections.abc import Iterable
from os import PathLike
from typing import SupportsIndex, TypeAlias

Move: TypeAlias = str | tuple[int, int] | SupportsIndex
"""A label such as "h8", an (x, y) from the top left, or an action: y * width + x."""
Moves: TypeAlias = str | Iterable[Move]
Size: TypeAlias = int | tuple[int, int]
Path: TypeAlias = str | PathLike[str]
