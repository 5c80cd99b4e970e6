"""The hint that a course's own property gave."""

import re
from collections import Counter

from propgrade.diagnose.evidence import Evidence
from propgrade.result import Diagnosis

LEAST_SHARE_OF_FIRST_HINT, LEAST_SHARE_OF_LATER_HINT = 0.25, 0.6


def diagnose(evidence: Evidence) -> Diagnosis | None:
    """What the smallest case seems to prove may be a coincidence, so other cases must bear it out."""
    misses = [evidence.survey.trial.misses[index] for index in evidence.alike]
    hints = Counter(re.sub(r"[-\d.]+", "", miss.hint) for miss in misses)
    for number, miss in enumerate(misses):
        share = hints[re.sub(r"[-\d.]+", "", miss.hint)] / len(misses)
        if miss.hint and share >= (LEAST_SHARE_OF_FIRST_HINT if number == 0 else LEAST_SHARE_OF_LATER_HINT):
            return Diagnosis(miss.hint, "property")
    return None
