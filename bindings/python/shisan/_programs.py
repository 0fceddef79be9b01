"""The scripts `pbrain-shisan`, `shisan` and `shisan-cluster`, and a function as a program."""

import signal
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib.util import find_spec

from . import _native
from ._native import Position
from ._players import choose, name_of
from ._types import Move


def _leave_ctrl_c_to_the_program() -> None:
    is_main = threading.current_thread() is threading.main_thread()
    if is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def engine() -> int:
    _leave_ctrl_c_to_the_program()
    return _native.run_engine(sys.argv)


def toolbox() -> int:
    _leave_ctrl_c_to_the_program()
    return _native.run_toolbox(sys.argv)


def cluster() -> int:
    _leave_ctrl_c_to_the_program()
    if not find_spec("ray"):
        sys.exit("error: shisan-cluster needs Ray: pip install 'shisan[ray]'")
    from ._cluster import RayCluster

    return _native.run_driver(sys.argv, RayCluster())


def serve(function: Callable[[Position], Move], *, name: str | None = None) -> None:
    """Speaks the Gomocup protocol on standard input and output, with the moves of `function`.

    It returns when the manager has done. What the function prints goes to standard error.
    """
    if not callable(function):
        raise TypeError(f"serve takes a function from a position to a move, not {function!r}")
    _leave_ctrl_c_to_the_program()
    with redirect_stdout(sys.stderr):
        _native.serve(name or name_of(function), lambda position: choose(function, position))
