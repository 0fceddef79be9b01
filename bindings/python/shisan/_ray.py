"""Starting Ray so that it talks to nothing but this machine, or joining a cluster."""

import logging
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

from ._native import cores

# Ray reads these as it is imported, and its processes inherit them.
# Despite its name, this holds on Linux too: Ray takes the loopback for this machine's address.
# Otherwise it connects a socket to a public DNS server to find one, and listens on every interface.
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
# A scheduler's SIGTERM is no crash, and needs no stack trace.
os.environ["RAY_DISABLE_FAILURE_SIGNAL_HANDLER"] = "1"

import ray  # noqa: E402
from ray._private.accelerators import get_all_accelerator_resource_names  # noqa: E402
from ray._private.node import Node  # noqa: E402

__all__ = ["connect", "private_node", "ray"]

_OBJECT_STORE_BYTES = 200 << 20


@contextmanager
def private_node() -> Iterator[dict[str, Any]]:
    """Gives the options for starting a node that asks nothing of any other machine."""
    # The loopback is open to the machine's other users.
    os.environ["RAY_AUTH_MODE"] = "token"
    os.environ.setdefault("RAY_AUTH_TOKEN", secrets.token_hex())
    # By default, any other process would come before a worker's engines, whose clocks run.
    os.environ["RAY_worker_niceness"] = "0"
    # On finding some accelerators, Ray asks the cloud's metadata service about them.
    accelerators = dict.fromkeys(get_all_accelerator_resource_names() - {"GPU"}, 0)
    # So does its API server, even with the dashboard and the statistics off. No option omits it.
    with mock.patch.object(Node, "start_api_server"):
        yield {"num_gpus": 0, "resources": accelerators, "object_store_memory": _OBJECT_STORE_BYTES}


def connect(address: str | None, working_dir: str | None) -> None:
    """Joins the cluster at `address`, or starts one here. The workers get the zip `working_dir`."""
    options: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    if working_dir:
        options["runtime_env"] = {"working_dir": working_dir}
    if address in (None, "local"):
        with private_node() as node:
            ray.init("local", num_cpus=cores(), include_dashboard=False, **node, **options)
    else:
        ray.init(address, **options)
