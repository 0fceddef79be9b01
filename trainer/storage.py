"""The files of a run. Each has a kind and a version, and holds nothing but data."""

import os
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import torch

VERSIONS = {"teacher": 1, "lessons": 1, "checkpoint": 2}
"""The latest version of each kind of file. "lessons" is the teacher's replay buffer."""


class TrainerError(Exception):
    """What the user can put right."""


def replace(path: Path, write: Callable[[IO[bytes]], object]) -> None:
    """Writes a file whole, or leaves the old one as it was."""
    part = path.with_name(f".{path.name}.part")
    with part.open("wb") as file:
        write(file)
        file.flush()
        os.fsync(file.fileno())
    part.replace(path)


def save(path: Path, kind: str, **content: object) -> None:
    envelope = {"kind": kind, "version": VERSIONS[kind]}
    replace(path, lambda file: torch.save(envelope | content, file))


def load(path: Path, kind: str) -> dict[str, Any]:
    try:
        content = torch.load(path, map_location="cpu", weights_only=True)
    except FileNotFoundError:
        raise TrainerError(f"there is no {kind} file {path}") from None
    except (pickle.UnpicklingError, RuntimeError, EOFError, OSError, LookupError) as error:
        raise TrainerError(f"{path} is cut off, damaged or no file of the trainer") from error
    if not isinstance(content, dict) or content.get("kind") != kind:
        raise TrainerError(f"{path} is no {kind} file")
    version, latest = content.get("version"), VERSIONS[kind]
    if version not in range(1, latest + 1):
        raise TrainerError(f"{path} is of version {version}; this reads up to {latest}")
    if (kind, version) == ("checkpoint", 1) and "student" in content["state"]:
        content["state"] = _student_of_version_1(content["state"])
    return content


def _student_of_version_1(state: dict[str, Any]) -> dict[str, Any]:
    """It has the same three tables, as the states of a PyTorch module and of its AdamW."""
    adam = state["adam"]["state"][0]
    return {
        "student": torch.stack([state["student"]["table"], adam["exp_avg"], adam["exp_avg_sq"]])
    }
