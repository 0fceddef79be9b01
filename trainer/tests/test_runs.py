import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import shisan
import torch
from shisan import _native
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from trainer import origins, storage
from trainer.presets import PRESETS
from trainer.stage import Run, Stage
from trainer.teacher import Teacher
from trainer.teaching import Teaching

ROOT = Path(__file__).parents[2]
FIXTURES = Path(__file__).parent / "run-1"
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
TWO_RANKS = ["-m", "torch.distributed.run", "--standalone", "--nproc-per-node", "2"]
WATCHED_RANK = """
import os, weakref, torch
from trainer import __main__, machine

machine.join()
weakref.finalize(torch.distributed.group.WORLD, os.write, 1, b"group freed").atexit = False
__main__.train(__main__.parse())
machine.leave()
os._exit(0)
"""


def start(folder, *options, launcher=()):
    command = [sys.executable, *launcher, "-m", "trainer", folder, "--preset", "tiny", *options]
    return subprocess.Popen(command, cwd=ROOT, **PIPES)


def finish(process, succeeds=True):
    output = process.communicate()[0]
    assert (process.returncode == 0) == succeeds, output
    return output


def buffer_in(path):
    buffer = _native.ReplayBuffer(15, 1 << 30)
    buffer.restore(storage.load(path, "lessons")["sides"][15].numpy().tobytes())
    return buffer


def test_a_killed_run_goes_on_to_a_network_that_the_engine_loads(tmp_path):
    with start(tmp_path) as process:
        next(line for line in process.stdout if re.match(r"selfplay: .* [1-9]\d* steps", line))
        process.kill()
    steps = storage.load(tmp_path / "selfplay.checkpoint", "checkpoint")["steps"]
    before = buffer_in(tmp_path / "lessons-0.pt")

    output = finish(start(tmp_path))
    assert "games: done already" in output and f"selfplay: going on from step {steps}" in output
    after = buffer_in(tmp_path / "lessons-0.pt")
    assert after.held > before.held and before.dump()[2:] in after.dump()
    engine = shisan.Engine(network=tmp_path / "student.net")
    assert engine.search(shisan.Position("h8a1i8a3j8a5k8a7"), nodes=100).best_move in ("g8", "l8")
    curve = EventAccumulator(str(tmp_path / "curves/distil")).Reload()
    losses = [point.value for point in curve.Scalars("held-out policy loss")]
    assert losses[-1] < losses[0]


def test_two_ranks_play_their_own_games_for_one_teacher(tmp_path, monkeypatch):
    # Each rank would ask for a GPU of its own.
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    stored = ["--teacher", FIXTURES / "teacher.pt", "--minutes", "0.03"]
    assert finish(start(tmp_path, *stored, launcher=TWO_RANKS)).count("export:") == 1
    first, second = (buffer_in(tmp_path / f"lessons-{rank}.pt") for rank in range(2))
    assert first.held and second.held and first.dump() != second.dump()


def test_a_rank_ends_the_threads_of_its_group_before_it_exits(tmp_path):
    """A thread that still runs then aborts the process, but only now and again."""
    script = tmp_path / "rank.py"
    script.write_text(WATCHED_RANK)
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": "", "PYTHONPATH": str(ROOT)}
    run = [tmp_path / "run", "--preset", "tiny", "--stages", "games", "--minutes", "0.001"]
    command = [sys.executable, *TWO_RANKS, script, *run]
    assert finish(subprocess.Popen(command, env=environment, **PIPES)).count("group freed") == 2


def test_a_run_of_version_1_goes_on(tmp_path):
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    run, before = Run(tmp_path, PRESETS["tiny"], 1), buffer_in(FIXTURES / "lessons-0.pt")
    stage = Stage(run, "selfplay", 1.5)
    steps = stage.steps
    stage.perform(Teaching(run, stage, Teacher.load(tmp_path / "teacher.pt")))
    assert 0 < steps < stage.steps
    assert before.dump()[2:] in buffer_in(tmp_path / "lessons-0.pt").dump()


def test_another_teacher_than_the_folder_began_with_is_refused(tmp_path):
    origins.check(tmp_path, "teacher", None)
    Teacher(1, 8).save(tmp_path / "teacher.pt")
    output = finish(start(tmp_path, "--teacher", FIXTURES / "teacher.pt"), succeeds=False)
    assert "holds a teacher that did not begin as" in output


def test_a_file_that_is_not_what_it_should_be_is_named(tmp_path):
    whole = (FIXTURES / "teacher.pt").read_bytes()
    for content in [b"", b"notes", whole[: len(whole) // 2]]:
        (tmp_path / "bad.pt").write_bytes(content)
        with pytest.raises(storage.TrainerError, match="bad.pt is cut off, damaged or no file"):
            Teacher.load(tmp_path / "bad.pt")
    with pytest.raises(storage.TrainerError, match="is no teacher file"):
        Teacher.load(FIXTURES / "lessons-0.pt")
    torch.save({"kind": "teacher", "version": 2}, tmp_path / "new.pt")
    with pytest.raises(storage.TrainerError, match="version 2; this reads up to 1"):
        Teacher.load(tmp_path / "new.pt")
    with pytest.raises(ValueError, match="the replay buffer is damaged"):
        _native.ReplayBuffer(9, 100).restore(buffer_in(FIXTURES / "lessons-0.pt").dump())
