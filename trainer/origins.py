"""The teacher and the student that a run began with, so that naming others is never in vain."""

import hashlib
import json
from pathlib import Path

from . import storage
from .storage import TrainerError

VERSION = 1
PRODUCTS = {"teacher": "teacher.pt", "student": "student.net"}
STATES = {"teacher": "teacher.pt", "student": "distil.checkpoint"}
"""Once the folder has this file, the run goes on from it."""


def check(folder: Path, role: str, given: Path | None) -> str | None:
    """Notes what a new teacher or student begins with, and refuses another for one under way.

    It returns a remark if the folder is too old to tell.
    """
    path, state, product = folder / "origins.json", folder / STATES[role], folder / PRODUCTS[role]
    origins = _read(path)
    digest = hashlib.sha256(given.read_bytes()).hexdigest() if given else None
    if not state.exists():
        if product.exists():
            raise TrainerError(f"{product} would be replaced; move it, or give another folder")
        text = json.dumps({"version": VERSION, **origins, role: digest})
        storage.replace(path, lambda file: file.write(text.encode()))
    elif given and not (product.exists() and product.read_bytes() == given.read_bytes()):
        if role not in origins:
            return f"going on with the {role} in {state}, and not with {given}"
        if origins[role] != digest:
            raise TrainerError(
                f"{state} holds a {role} that did not begin as {given}; "
                f"leave out --{role} to go on with it, or give another folder"
            )
    return None


def _read(path: Path) -> dict[str, str | None]:
    try:
        stored = json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError:
        stored = None
    if not isinstance(stored, dict) or stored.pop("version", None) != VERSION:
        raise TrainerError(f"{path} is damaged, or not of version {VERSION}")
    return stored
