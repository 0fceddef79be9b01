import pytest

from trainer import origins
from trainer.storage import TrainerError


@pytest.fixture
def files(tmp_path):
    for name in ["first", "second"]:
        (tmp_path / name).write_text(name)
    (tmp_path / "run").mkdir()
    return tmp_path / "run", tmp_path / "first", tmp_path / "second"


@pytest.mark.parametrize("role", ["teacher", "student"])
def test_a_run_goes_on_only_with_what_it_began_with(files, role):
    run, first, second = files
    origins.check(run, role, second)
    origins.check(run, role, first)
    for name in [origins.STATES[role], origins.PRODUCTS[role]]:
        (run / name).write_text("trained")
    for given in [first, None, run / origins.PRODUCTS[role]]:
        assert origins.check(run, role, given) is None
    with pytest.raises(TrainerError, match=f"did not begin as .*second; leave out --{role}"):
        origins.check(run, role, second)


def test_origins_of_version_1_are_read_and_older_folders_go_on(files):
    run, first, second = files
    (run / "teacher.pt").write_text("trained")
    assert "and not with" in origins.check(run, "teacher", first)
    digest = "a7937b64b8caa58f03721bb6bacf5c78cb235febe0e70b1b84cd99541461a08e"
    (run / "origins.json").write_text(f'{{"version": 1, "teacher": "{digest}"}}')
    assert origins.check(run, "teacher", first) is None
    (run / "origins.json").write_text('{"version": 1, "teacher": null}')
    with pytest.raises(TrainerError, match="did not begin as"):
        origins.check(run, "teacher", first)
    (run / "origins.json").write_text('{"version": 2}')
    with pytest.raises(TrainerError, match="not of version 1"):
        origins.check(run, "teacher", second)


def test_a_network_without_its_checkpoint_is_not_replaced(files):
    run, _, _ = files
    (run / "student.net").write_text("trained")
    with pytest.raises(TrainerError, match="student.net would be replaced"):
        origins.check(run, "student", None)
