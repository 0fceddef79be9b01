"""The files of a run. Each has a kind and a version, and holds nothing but data."""

import os
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

import torch

VERSION = 1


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
    replace(path, lambda file: torch.save({"kind": kind, "version": VERSION, **content}, file))


def load(path: Path, kind: str) -> dict[str, Any]:
    try:
        content = torch.load(path, map_location="cpu", weights_only=True)
    except FileNotFoundError:
        raise TrainerError(f"there is no {kind} file {path}") from None
    except (pickle.UnpicklingError, RuntimeError, EOFError, OSError, LookupError) as error:
        raise TrainerError(f"{path} is cut off, damaged or no file of the trainer") from error
    if not isinstance(content, dict) or content.get("kind") != kind:
        raise TrainerError(f"{path} is no {kind} file")
    if content.get("version") != VERSION:
        raise TrainerError(f"{path} is of version {content.get('version')}; this reads {VERSION}")
    return content
