"""From nothing to a network for the engine: the engine's games, self-play, distillation, export."""

import argparse
import math
import sys
from pathlib import Path

import torch

from . import machine, origins
from .distilling import Distilling, export, new_student
from .presets import PRESETS, SHARES
from .stage import Run, Stage
from .storage import TrainerError
from .teacher import Teacher
from .teaching import Teaching

STAGES = [*SHARES, "export"]


def minutes(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is no time above zero")
    return float(text)


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m trainer", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="where the run is kept; the same command goes on with it")
    add("--preset", choices=PRESETS, help="by default full on a GPU, and small on a CPU")
    add("--minutes", type=minutes, help="the time of the stages that are run, in all")
    add("--stages", nargs="+", choices=STAGES, help="by default all; with --teacher, not games")
    add("--teacher", type=Path, help="a stored teacher to go on from, or to distil")
    add("--student", type=Path, help="a network to go on from, in place of random weights")
    add("--seed", type=int, default=1)
    return parser.parse_args()


def find_teacher(run: Run, given: Path | None, may_be_new: bool) -> Teacher:
    """The run's own, once it has one. Other machines get the first one's."""
    own = run.folder / "teacher.pt"
    path = own if own.exists() or not given else given
    is_new = may_be_new and not given and not own.exists()
    shape = run.preset.blocks, run.preset.width
    mine = Teacher(*shape) if is_new or machine.RANK > 0 else Teacher.load(path)
    teacher = Teacher(**machine.agreed(mine.shape))
    weights = {name: weight.cpu() for name, weight in mine.state_dict().items()}
    teacher.load_state_dict(machine.agreed(weights))
    return teacher


def check_origins(options: argparse.Namespace, names: list[str]) -> None:
    """Only the first rank need have the files, and all ranks stop together."""
    users = {"teacher": set(SHARES), "student": {"distil"}}
    fault = None
    for role, stages in users.items() if machine.RANK == 0 else []:
        given = getattr(options, role)
        remark = given and f"--{role} is not used by these stages"
        try:
            if stages.intersection(names):
                remark = origins.check(options.folder, role, given)
        except (TrainerError, OSError) as error:
            fault = str(error)
            break
        if remark:
            print(f"warning: {remark}", file=sys.stderr, flush=True)
    if fault := machine.agreed(fault):
        raise TrainerError(fault)


def train(options: argparse.Namespace) -> None:
    preset = PRESETS[options.preset or ("full" if machine.ON_GPU else "small")]
    run = Run(options.folder, preset, options.seed)
    names = options.stages or STAGES[1 if options.teacher else 0 :]
    shares = {name: share for name, share in SHARES.items() if name in names}
    seconds = 60 * (options.minutes or preset.minutes * sum(shares.values()))
    torch.manual_seed(next(run.seeds("weights")))
    student = new_student(run, options.student)
    run.folder.mkdir(parents=True, exist_ok=True)
    check_origins(options, names)
    for name, share in shares.items():
        stage = Stage(run, name, seconds * share / sum(shares.values()))
        # Going back to the engine's games would put an older teacher in the place of a better one.
        is_outgrown = name == "games" and (run.folder / "selfplay.checkpoint").exists()
        # Only the first rank has the checkpoints, if the ranks share no disk.
        if stage.is_done or machine.agreed(is_outgrown):
            stage.say("done already")
        elif name == "distil":
            teacher = find_teacher(run, options.teacher, may_be_new=False)
            stage.perform(Distilling(run, stage, teacher, student))
        else:
            stage.perform(Teaching(run, stage, find_teacher(run, options.teacher, may_be_new=True)))
    if "export" in names and machine.RANK == 0:
        export(run)
        print(f"export: {run.folder / 'student.net'}")


def main() -> None:
    options = parse()
    machine.join()
    try:
        train(options)
    except (TrainerError, ValueError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("stopped; the same command goes on from the last checkpoint")
    machine.leave()


if __name__ == "__main__":
    main()
