"""The engine's network and the teacher's inputs, as the engine describes them."""

import functools
import json
from typing import Any

from shisan import _native


@functools.cache
def layout(side: int = 15) -> dict[str, Any]:
    """Only `tiles` and `corners` depend on the side."""
    description: dict[str, Any] = json.loads(_native.describe_network(side))
    return description
