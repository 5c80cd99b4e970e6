"""Ranks a class's mistakes across all exercises, and picks an example of each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from propgrade.classroom.anonymous import anonymous_feedback
from propgrade.classroom.groups import Group
from propgrade.classroom.record import Record, Summary
from propgrade.classroom.students import Student
from propgrade.files import digest

MOST_LEADING = 10
MOST_FURTHER = 8  # For each exercise.
LARGE_GROUP = 3, 0.05  # At least this many students, and this share of the class.


class Mistake(NamedTuple):
    anchor: str
    exercise: str
    title: str
    students: list[Student]
    is_unexplained: bool  # Many made it, and no cause is known.
    example: list[tuple[str, str]]
    is_secret: bool  # The example is a secret case.


class Further(NamedTuple):
    """An exercise's mistakes that are not among the leading ones."""

    mistakes: list[Mistake]
    ungrouped: list[Student]


class Ranking(NamedTuple):
    leading: list[Mistake]
    further: dict[str, Further]
    wrong_answers: int


def rank_mistakes(exercises: Sequence[str], summaries: Sequence[Summary], read: Callable[[Student], Record]) -> Ranking:
    members: dict[tuple[str, Group], list[Summary]] = defaultdict(list)
    for summary in summaries:
        for name, verdict in summary.verdicts.items():
            if verdict.group:
                members[name, verdict.group].append(summary)
    position = {name: at for at, name in enumerate(exercises)}
    ranked = sorted(members, key=lambda key: (-len(members[key]), position[key[0]], key[1]))

    def describe(name: str, group: Group) -> Mistake:
        own = members[name, group]
        student = _most_typical(name, own)
        record = read(student)
        outcome = next(outcome for outcome in record.outcomes_as_graded() if outcome.id == name)
        is_large = len(own) >= max(LARGE_GROUP[0], LARGE_GROUP[1] * len(summaries))
        return Mistake(
            anchor=f"mistake-{digest(name, group)[:10]}",
            exercise=name,
            title=group.title,
            students=[summary.student for summary in own],
            is_unexplained=is_large and group.basis == "behaviour",
            example=anonymous_feedback(outcome, record.graded, student),
            is_secret=outcome.secret,
        )

    further = {name: Further([], []) for name in exercises}
    for name, group in ranked[MOST_LEADING:]:
        if len(further[name].mistakes) < MOST_FURTHER:
            further[name].mistakes.append(describe(name, group))
        else:
            further[name].ungrouped.extend(summary.student for summary in members[name, group])
    return Ranking(
        [describe(*key) for key in ranked[:MOST_LEADING]],
        {name: rest for name, rest in further.items() if rest.mistakes},
        sum(map(len, members.values())),
    )


def _most_typical(name: str, members: Sequence[Summary]) -> Student:
    """A member with the group's commonest behaviour, who failed on a practice case if any did."""
    counts = Counter(summary.verdicts[name].behaviour for summary in members)
    return min(members, key=lambda s: (s.verdicts[name].secret, -counts[s.verdicts[name].behaviour])).student
