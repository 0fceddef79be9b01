import random
from pathlib import Path

import pytest
import shisan
import torch
from shisan import _native

from trainer.machine import on_device
from trainer.student import Student

BUILT_IN = Path(__file__).parents[2] / "nets/shisan.net"
GAMES = [("freestyle", 15), ("freestyle", 20), ("standard", 15), ("renju", 15), ("caro", 13)]


def seeded_positions(rule, size):
    rng = random.Random(f"{rule} {size}")
    for stones in range(1, 30, 4):
        position = shisan.Position(rule=rule, size=size)
        left, top = rng.randrange(size - 8), rng.randrange(size - 8)
        points = [(left + x, top + y) for x in range(9) for y in range(9)]
        for point in rng.sample(points, stones):
            position.play(point)
            if position.outcome:
                position.undo()
        yield position


def test_the_engine_computes_what_pytorch_does(tmp_path):
    student = Student(BUILT_IN)
    torch.manual_seed(4)
    student.table.data += 0.01 * torch.randn_like(student.table)
    network = tmp_path / "a.net"
    network.write_bytes(student.file())
    misses = []
    for rule, size in GAMES:
        for position in seeded_positions(rule, size):
            with torch.no_grad():
                value, spread, logits, _ = student(*on_device(*_native.student_inputs(position)))
            engine = _native.engine_outputs(network, position)
            # Only the differences between logits count.
            policy = logits[0].cpu() - torch.tensor(engine[2])
            policy = (policy - policy.nanmean()).nan_to_num().abs().max()
            misses.append([value.item() - engine[0], spread.item() - engine[1], policy])
    # The engine rounds each layer's outputs too. Values and logits range over ±10.
    misses = torch.tensor(misses).abs()
    assert misses.max() < 0.4
    assert (misses.mean(0) < torch.tensor([0.05, 0.02, 0.13])).all()


def test_a_network_that_has_learned_nothing_plays_as_before(tmp_path):
    (tmp_path / "a.net").write_bytes(Student(BUILT_IN).file())
    for position in seeded_positions("renju", 15):
        old, new = (_native.engine_outputs(net, position) for net in (BUILT_IN, tmp_path / "a.net"))
        assert str(old) == str(new)


def test_weights_that_are_no_network_are_refused():
    student = Student()
    with pytest.raises(ValueError, match="the network has"):
        _native.network_file(student.table.detach().cpu().numpy()[1:])
    student.table.data[5, 5] = torch.nan
    with pytest.raises(ValueError, match="not finite"):
        student.file()
