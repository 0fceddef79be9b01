"""A position as an array of pixels."""

import numpy as np
from numpy.typing import NDArray

from ._native import Position

_CELL = 31
_WOOD, _BLACK, _WHITE, _ACCENT = (220, 176, 106), (27, 27, 27), (250, 250, 250), (221, 34, 34)


def pixels(position: Position) -> NDArray[np.uint8]:
    """RGB, shaped (rows, columns, 3), with a dot on the last stone."""
    (width, height), middle = position.size, _CELL // 2
    image = np.full((height * _CELL, width * _CELL, 3), _WOOD, np.uint8)
    image[middle::_CELL, middle:-middle] = image[middle:-middle, middle::_CELL] = _BLACK
    radius = np.hypot(*(np.indices((_CELL, _CELL)) - middle))
    black, white = position.observation()[:: 1 if position.to_move == "black" else -1]
    last = np.zeros_like(black)
    last.flat[[position.action(move) for move in position.moves[-1:] if move != "pass"]] = 1
    for plane, reach, color in [
        (black | white, 14, _BLACK),
        (white, 13, _WHITE),
        (last, 4, _ACCENT),
    ]:
        image[np.kron(plane, radius <= reach) > 0] = color
    return image
