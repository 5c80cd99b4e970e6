"""Ranks lines by how much more often the failing cases run them than the passing ones."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

from propgrade.diagnose.evidence import Evidence
from propgrade.result import Place
from propgrade.sandbox.protocol import Frame


def suspicion(evidence: Evidence) -> dict[Place, float]:
    """Ochiai's measure, from 0 to 1, of each line that the shown call runs, in the order in which it came to them."""

    def places(calls: Sequence[Collection[Frame]]) -> Counter[Frame]:
        return Counter(frame for lines in calls for frame in set(lines))

    _, failing_calls, passing_calls = evidence.followed
    failing, passing = places(failing_calls), places(passing_calls)
    return {
        place: failing[frame] / math.sqrt(len(failing_calls) * (failing[frame] + passing[frame]))
        for frame in (failing_calls[0] if failing_calls else ())
        if (place := evidence.work.place(frame))
    }
