"""A class as a page, and as Markdown for a CI job's summary."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean, median

from propgrade.classroom.commonest import rank_mistakes
from propgrade.classroom.record import Record, Summary
from propgrade.classroom.students import Student
from propgrade.course.schema import Assignment, Task
from propgrade.views import github, html, words

BINS = 10
MOST_LISTED = 50
Lists = Mapping[str, Sequence[str]]  # Lines for the instructor, by their heading.


def headline(summaries: Sequence[Summary]) -> str:
    scores, states = [summary.score for summary in summaries], Counter(summary.state for summary in summaries)
    text = (
        f"{len(scores)} student{'s' * (len(scores) != 1)}. Mean {words.number(fmean(scores))}, "
        f"median {words.number(median(scores))}, out of {words.number(summaries[0].max_score)}"
    )
    open_totals = ", ".join(f"{state}: {count}" for state, count in sorted(states.items()) if state != "final")
    return f"{text} so far ({open_totals})." if open_totals else f"{text}."


def _tallies(assignment: Assignment, summaries: Sequence[Summary]) -> dict[str, Counter[str]]:
    """For each exercise, how many students had each kind of verdict from the grader."""
    kinds = {"passed": "passed", "missing": "not attempted", "manual": "written", "fault": "grader fault"}
    return {
        name: Counter(
            "inherited" if verdict.group and verdict.group.basis == "inherited" else kinds.get(verdict.status, "wrong")
            for verdict in (summary.verdicts[name] for summary in summaries)
        )
        for name in assignment.tasks
    }


def _distribution(summaries: Sequence[Summary]) -> list[tuple[str, int]]:
    most = summaries[0].max_score
    counts = Counter(int(BINS * summary.score / most + 1e-9) for summary in summaries if most)
    return [(words.number(most * step / BINS), counts[step]) for step in range(BINS + 1) if most]


def page(assignment: Assignment, summaries: Sequence[Summary], lists: Lists, read: Callable[[Student], Record]) -> str:
    return html.render_page(
        "class.html",
        assignment=assignment,
        summaries=summaries,
        headline=headline(summaries),
        lists=lists,
        distribution=_distribution(summaries),
        tallies=_tallies(assignment, summaries),
        ranking=rank_mistakes(list(assignment.tasks), summaries, read),
    )


def answers_page(
    task: Task, rubric: Sequence[str], summaries: Sequence[Summary], read: Callable[[Student], Record]
) -> Iterator[str]:
    """Every answer to a question for a person, beside its rubric. It comes in pieces, since plots are large."""
    answered = (summary.student for summary in summaries if summary.verdicts[task.id].version)
    answers = ((student, next(o for o in read(student).exercises if o.id == task.id)) for student in answered)
    return html.page_in_pieces("answers.html", task=task, rubric=rubric, answers=answers)


def shortened(lines: Sequence[str]) -> list[str]:
    rest = len(lines) - MOST_LISTED
    return [
        *(" ".join(line.split())[:500] for line in lines[:MOST_LISTED]),
        *[f"and {rest} more, which index.html lists."] * (rest > 0),
    ]


def markdown(assignment: Assignment, summaries: Sequence[Summary], lists: Lists) -> str:
    lines = [f"## {assignment.title}", "", headline(summaries), "", "| Exercise | Verdicts |", "| --- | --- |"]
    for name, tally in _tallies(assignment, summaries).items():
        lines.append(f"| `{name}` | {', '.join(f'{count} {kind}' for kind, count in tally.most_common())} |")
    for heading, listed in lists.items():
        lines += ["", f"### {heading}", "", github.fenced("\n".join(shortened(listed)))]
    return "\n".join([*lines, "", ""])
