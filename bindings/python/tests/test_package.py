import doctest
import re
import subprocess
import sys
from pathlib import Path

import shisan
from support import run


def test_the_manuals_examples_run(repository: Path) -> None:
    # A fence would count as expected output.
    manual = re.sub(r"(?m)^```.*", "", (repository / "docs/python.md").read_text("utf-8"))
    examples = doctest.DocTestParser().get_doctest(manual, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert failed == 0 and attempted > 30


def test_the_readmes_example_runs(repository: Path) -> None:
    readme = (repository / "bindings/python/README.md").read_text("utf-8")
    names: dict = {}
    exec(readme.split("```")[1].removeprefix("python"), names)
    assert len(names["position"].moves) == 4


def test_the_programs_are_installed_and_give_their_status() -> None:
    assert run("shisan", "--version").stdout == f"shisan {shisan.__version__}\n"
    game = run("pbrain-shisan", stdin="START 15\nINFO timeout_turn 50\nTURN 7,7\n")
    assert re.search(r"(?m)^\d+,\d+$", game.stdout) and game.returncode == 0
    assert run("pbrain-shisan", "--nonsense").returncode == 2
    missing = run("shisan", "verify", "missing.sgf")
    assert missing.returncode == 1 and "missing.sgf" in missing.stderr


def test_the_engine_starts_without_numpy() -> None:
    script = "import sys, shisan._programs; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
