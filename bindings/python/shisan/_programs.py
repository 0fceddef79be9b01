"""The scripts `pbrain-shisan` and `shisan`."""

import signal
import sys

from . import _native


def _leave_ctrl_c_to_the_program() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)


def engine() -> int:
    _leave_ctrl_c_to_the_program()
    return _native.run_engine(sys.argv)


def toolbox() -> int:
    _leave_ctrl_c_to_the_program()
    return _native.run_toolbox(sys.argv)
