"""Shifts the positions in a value between the course's count from 0 and R's from 1."""

from typing import Any

import numpy as np


def shifted(value: Any, by: int) -> Any:
    """Every number in it, however deep. A logical is no position."""
    if isinstance(value, (list, tuple, set, frozenset)):
        return type(value)(shifted(item, by) for item in value)
    is_number = value.dtype.kind in "iuf" if isinstance(value, np.ndarray) else type(value) in (int, float)
    return value + by if is_number else value
