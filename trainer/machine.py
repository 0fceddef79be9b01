"""This process among those that `torchrun` starts, and its device."""

import os
from typing import TypeVar, cast

import torch
import torch.distributed as distributed

# PyTorch would import this later, and its default arguments would then keep the process group
# alive past `leave`. The group's threads can abort a process that exits while they run.
import torch.distributed.nn
from shisan import _native
from torch import Tensor, nn
from torch.nn.parallel import DistributedDataParallel

Shared = TypeVar("Shared")

RANK = int(os.environ.get("RANK", 0))
RANKS = int(os.environ.get("WORLD_SIZE", 1))
ON_GPU = torch.cuda.is_available()
DEVICE = torch.device(f"cuda:{os.environ.get('LOCAL_RANK', 0)}" if ON_GPU else "cpu")


def join() -> None:
    if ON_GPU:
        torch.cuda.set_device(DEVICE)
        torch.backends.cudnn.benchmark = True
        torch.set_float32_matmul_precision("high")
    if RANKS > 1:
        # The ranks of one machine share its cores.
        cores = _native.cores() // int(os.environ.get("LOCAL_WORLD_SIZE", 1))
        os.environ.setdefault("RAYON_NUM_THREADS", str(max(1, cores)))
        distributed.init_process_group("nccl" if ON_GPU else "gloo")


def leave() -> None:
    """Only after all has gone well: under NCCL it waits for ranks that may be waiting for us."""
    if RANKS > 1:
        distributed.destroy_process_group()


def agreed(value: Shared) -> Shared:
    """The first rank's `value`, on every rank."""
    values = [value]
    if RANKS > 1:
        distributed.broadcast_object_list(values)
    return values[0]


def averaged(tensor: Tensor) -> Tensor:
    """The mean over the ranks, on the CPU. NCCL reduces only what is on a GPU."""
    total = tensor.to(DEVICE, copy=True)
    distributed.all_reduce(total)
    return (total / RANKS).cpu()


def in_step(model: nn.Module) -> nn.Module:
    """The model, with its gradients averaged over the ranks."""
    return DistributedDataParallel(model, broadcast_buffers=False) if RANKS > 1 else model


def on_device(*arrays: object) -> list[Tensor]:
    return [torch.as_tensor(array).to(DEVICE) for array in arrays]


def autocast() -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=ON_GPU)


class Arriving:
    """A copy from the device, which the CPU need not wait for until it reads it."""

    def __init__(self, tensor: Tensor) -> None:
        self._copy = tensor.to("cpu", non_blocking=True)
        self._event = torch.cuda.current_stream().record_event() if ON_GPU else None

    def read(self) -> Tensor:
        if self._event is not None:
            cast(torch.cuda.Event, self._event).synchronize()
        return self._copy
