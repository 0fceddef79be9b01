import itertools
from pathlib import Path

import numpy as np
import pytest
import torch
from shisan import _native

from trainer import storage
from trainer.distilling import Distilling, export, labelled, new_student
from trainer.machine import on_device
from trainer.presets import PRESETS
from trainer.stage import Run, Stage
from trainer.teacher import Teacher, is_legal

BUILT_IN = Path(__file__).parents[2] / "nets/shisan.net"
STORED_SHAPE = (24_401, 32)
"""That of the parameters in checkpoints of versions 1 and 2."""


@pytest.fixture
def run(tmp_path):
    return Run(tmp_path, PRESETS["tiny"], 1)


def state_of_version_1(parameters, means, squares):
    module = torch.nn.ParameterDict({"table": parameters})
    adam = torch.optim.AdamW(module.parameters())
    step = torch.tensor(9.0)
    adam.state[module["table"]] = {"step": step, "exp_avg": means, "exp_avg_sq": squares}
    return {"student": module.state_dict(), "adam": adam.state_dict()}


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_student_is_exported_and_goes_on(run, version):
    first = _native.Student(None, 5, 1)
    averages = [torch.full(STORED_SHAPE, value) for value in (0.001, 0.25)]
    tables = torch.stack([torch.from_numpy(first.state()[0]), *averages])
    state = state_of_version_1(*tables) if version == 1 else {"student": tables}
    path = run.folder / "distil.checkpoint"
    clock = {"elapsed": 1.0, "steps": 9}
    torch.save({"kind": "checkpoint", "version": version, "state": state, **clock}, path)
    assert torch.equal(storage.load(path, "checkpoint")["state"]["student"], tables)

    export(run)
    assert (run.folder / "student.net").read_bytes() == first.network_file()

    stage = Stage(run, "distil", 1.001)
    stage.perform(Distilling(run, stage, Teacher(1, 8), new_student(run, None)))
    stored = storage.load(path, "checkpoint")
    assert stored["version"] == 2 and stored["steps"] > 9
    assert 0 < (stored["state"]["student"] - tables)[0].abs().max() < 0.01


def test_a_network_that_has_learned_nothing_keeps_its_weights(tmp_path):
    student = _native.Student(BUILT_IN, 0, 1)
    (tmp_path / "a.net").write_bytes(student.network_file())
    again = _native.Student(tmp_path / "a.net", 0, 1)
    # Only weights beyond what the engine holds are changed, to the bound that it gives them.
    assert (again.state() == student.state()).mean() > 0.99
    assert again.network_file() == student.network_file()


def test_labels_are_those_of_the_positions_that_the_games_show(run, monkeypatch):
    teacher, shown = Teacher(1, 8), []
    monkeypatch.setattr(
        "trainer.actor.on_device", lambda codes: shown.append(codes) or on_device(codes)
    )
    batches = labelled(teacher, 15, run, run.seeds("test"))
    seen = []
    for streams, labels in itertools.islice(batches, 4):
        # The other actor's positions have gone to the device since.
        assert np.array_equal(labels[:, 1:] > 0, is_legal(torch.from_numpy(shown[-2])))
        seen.append(streams)
    assert seen[0] is seen[2] and seen[1] is seen[3] and seen[0] is not seen[1]


def test_what_is_no_state_or_no_prediction_is_refused():
    student, streams = _native.Student(None, 0, 10), _native.GameStreams.sampling(9, 2, 0)
    state = student.state()
    with pytest.raises(ValueError, match="the student's state has"):
        student.restore(state[1:], 0)
    state[0, 5, 5] = np.nan
    with pytest.raises(ValueError, match="not finite"):
        student.restore(state, 0)
    streams.advance(None, 1)
    with pytest.raises(ValueError, match="must have the shape"):
        student.add(streams, np.zeros((2, 81), np.float32))
    with pytest.raises(ValueError, match="not probabilities"):
        student.add(streams, np.full((2, 82), np.nan, np.float32))
    with pytest.raises(ValueError, match="the replay buffer is empty"):
        student.learn(1, 0.001, 0)
