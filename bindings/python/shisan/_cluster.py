"""The tasks of `shisan-cluster` on Ray. What they mean is the library's business."""

import os
import secrets
import sys
import tempfile
import time
import zipfile
from collections.abc import Mapping
from concurrent.futures import Future
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._ray import connect, ray

# A task that has taken so many workers with it is the likely cause.
_RETRIES = 20
# One runs, and the next is ready. Those that wait also tell an autoscaler to add nodes.
_TASKS_PER_SLOT = 2
_WAIT_SECONDS, _RECOUNT_SECONDS, _DRAFT_SECONDS = 0.1, 5.0, 2.0

_workers: dict[str, _native.Worker] = {}
"""In a worker's process: its latest job, whose engines stay on from task to task."""


class _Drafts:
    """An actor that knows each worker's game under way."""

    def __init__(self) -> None:
        self._latest: dict[str, tuple[float, str]] = {}

    def show(self, worker: str, draft: str) -> None:
        self._latest[worker] = time.monotonic(), draft

    def fresh(self) -> list[str]:
        oldest = time.monotonic() - _DRAFT_SECONDS
        return [draft for shown, draft in self._latest.values() if shown > oldest]


def _run(
    key: str,
    job: NDArray[np.uint8],
    driver_node: str,
    drafts: Any,  # noqa: ANN401
    task: bytes,
) -> bytes:
    context = ray.get_runtime_context()

    def show(draft: str) -> None:
        if drafts:
            drafts.show.remote(context.get_worker_id(), draft)

    # It is put back only if it has not failed.
    worker = _workers.pop(key, None)
    _workers.clear()
    worker = worker or _native.Worker(
        job.tobytes(), Path.cwd(), context.get_node_id() == driver_node
    )
    outcome = worker.run(task, show)
    _workers[key] = worker
    return outcome


class RayCluster:
    """The library's `Cluster`. Ray starts with the first job, which alone may have files."""

    def begin(
        self, address: str | None, job: bytes, files: Mapping[Path, Path], cores: int, watched: bool
    ) -> None:
        if not ray.is_initialized():
            with tempfile.TemporaryDirectory() as folder:
                connect(address, _zip(files, folder) if files else None)
        node = ray.get_runtime_context().get_node_id()
        self._drafts: Any = None
        if watched:
            here = {"ray.io/node-id": node}
            self._drafts = ray.remote(num_cpus=0, label_selector=here)(_Drafts).remote()
        # A worker reads an array where it lies, and would copy bytes for every task.
        shared = ray.put(np.frombuffer(job, np.uint8))
        self._job = secrets.token_hex(8), shared, node, self._drafts
        self._cores = cores if address else min(cores, _native.cores())
        self._function: Any = ray.remote(num_cpus=self._cores, max_retries=_RETRIES)(_run)
        self._done: SimpleQueue[tuple[int, Future[bytes]]] = SimpleQueue()
        self._under_way: dict[int, object] = {}
        self._slots, self._recount_at = -1, 0.0

    def capacity(self) -> int:
        if time.monotonic() >= self._recount_at:
            nodes = ray.nodes()  # type: ignore[no-untyped-call]
            cores = [node["Resources"].get("CPU", 0) for node in nodes if node["Alive"]]
            slots = int(sum(count // self._cores for count in cores))
            if slots != self._slots:
                news = f"has room for {slots} at a time" if slots else "has no node to work on yet"
                print(f"The cluster {news}", file=sys.stderr)
            self._slots, self._recount_at = slots, time.monotonic() + _RECOUNT_SECONDS
        return _TASKS_PER_SLOT * max(self._slots, 1)

    def submit(self, number: int, task: bytes) -> None:
        # `ray.wait` would go through all the tasks under way for each one that ends.
        done, reference = self._done, self._function.remote(*self._job, task)
        self._under_way[number] = reference
        reference.future().add_done_callback(lambda future: done.put((number, future)))

    def wait(self) -> tuple[int, bytes] | None:
        try:
            number, future = self._done.get(timeout=_WAIT_SECONDS)
        except Empty:
            return None
        del self._under_way[number]
        try:
            return number, future.result()
        except ray.exceptions.RayTaskError as error:
            raise RuntimeError(f"on a worker: {error.cause}") from error

    def drafts(self) -> list[str]:
        return list(ray.get(self._drafts.fresh.remote(), timeout=_DRAFT_SECONDS))

    def leave(self) -> None:
        ray.shutdown()


def _zip(files: Mapping[Path, Path], folder: str) -> str:
    path = os.path.join(folder, "engines.zip")
    with zipfile.ZipFile(path, "w", strict_timestamps=False) as archive:
        for place, source in files.items():
            archive.write(source, place)
    return path
