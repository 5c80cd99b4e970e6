"""Turns verdicts into the outcomes of a result."""

import functools
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict

from propgrade.bank.related import Unforeseen
from propgrade.course.checks import PRINT_RULE, RAISE_RULE, BrokenRule
from propgrade.course.schema import Assignment, Task
from propgrade.files import digest
from propgrade.judge import score
from propgrade.judge.explain import full_stop, step_that_lost
from propgrade.judge.obstacles import FOR_A_PERSON, why_skipped
from propgrade.judge.trial import Trial
from propgrade.judge.verdict import Verdict, fault_verdict
from propgrade.languages.interface import Work
from propgrade.result import EXPECTED, RETURNED, WENT_WRONG, Counterexample, Outcome, Result, Skip
from propgrade.sandbox.protocol import Raised, Skipped
from propgrade.suite.model import Finding
from propgrade.values import wire
from propgrade.values.dialogue import marked, printed_text
from propgrade.values.grid import Grid, grid_of
from propgrade.values.kind import walk
from propgrade.values.kinds.effects import effects_of
from propgrade.values.kinds.table import Table
from propgrade.values.show import show, to_json
from propgrade.values.tables import TableFailure

MOST_LISTED = 200
MOST_SYNTAX_ERRORS = 20


def bare_outcome(task: Task, verdict: Verdict) -> Outcome:
    spec = task.spec
    return Outcome(
        id=spec.id,
        title=spec.title,
        status=verdict.status,
        score=verdict.score,
        max_score=score.max_points(spec),
        message=verdict.message,
        rule=verdict.rule,
        traceback=list(verdict.traceback),
        notes=[*verdict.notes, *[f"{verdict.review} {FOR_A_PERSON}"] * bool(verdict.review)],
        review=verdict.review,
        answer=verdict.answer,
        images=list(verdict.images),
        optional=spec.optional,
        advanced=spec.advanced,
    )


def fault_result(assignment: Assignment, cause: str) -> Result:
    outcomes = [bare_outcome(task, fault_verdict(cause)) for task in assignment.tasks.values()]
    return Result(assignment=assignment.id, title=assignment.title, exercises=outcomes)


def outcome_of(task: Task, verdict: Verdict, work: Work) -> Outcome:
    """With the facts of a failure, and without a diagnosis."""
    outcome, trial = bare_outcome(task, verdict), verdict.failure
    has_failed = verdict.status in WENT_WRONG
    outcome.language = work.language.name
    outcome.cases = sum(each.cases.group.count for each in ([trial] if trial else verdict.trials))
    outcome.notes += work.remarks_on(task.id, has_failed) if has_failed or verdict.status == "passed" else []
    outcome.place = work.place_of(task.id) if has_failed else None
    outcome.behaviour = verdict.message if has_failed and task.spec.kind == "quiz" else ""
    outcome.secret = verdict.is_secret
    if verdict.run and (miss := verdict.run.miss) and miss.finding:
        arguments = verdict.run.trials[-1].cases.arguments(miss.arguments) if miss.arguments else {}
        outcome.counterexample = _example_of_test(task, miss.finding, arguments, work)
        outcome.behaviour = f"{miss.finding.test.name} {miss.finding.code}"
    if trial:
        outcome.counterexample = _counterexample(task, trial, work)
        outcome.narrow = trial.is_narrow
        outcome.failing_cases = len(trial.misses) if trial.is_whole else 0
        outcome.behaviour = _behaviour(trial) if trial.is_whole else verdict.rule
    return outcome


def _example_of_test(task: Task, finding: Finding, arguments: dict[str, Any], work: Work) -> Counterexample | None:
    test = finding.test
    if not test.source and not arguments:  # A variable's public check.
        return None
    code = finding.code if test.source else f"{work.language.show_values(arguments)}\n{finding.code}".strip()
    as_json = {name: to_json(value) for name, value in arguments.items()}
    return Counterexample(as_json, None, code, finding.returned, finding.expected, finding.printed, test=test.name)


def _counterexample(task: Task, trial: Trial, work: Work) -> Counterexample:
    index, miss = next(iter(trial.misses.items()))
    arguments, observed = trial.cases.arguments(miss.arguments), trial.observation(index) if not miss.stopped else None
    as_json = {name: to_json(value) for name, value in arguments.items()}
    example = Counterexample(as_json, None, work.language.show_call(task.spec, arguments))
    show_result = functools.partial(work.language.show_result, task.spec)
    example.printed = observed.printed if observed else ""
    if observed and not miss.raised:
        example.returned, example.returned_text = to_json(observed.value), show_result(observed.value)
        if miss.rule == RAISE_RULE:  # The message says it all.
            example.returned_text = None
        if task.spec.has_dialogue:
            _add_dialogue(task, trial, index, example)
        if miss.is_comparison and not task.spec.answer_is_secret:
            example.expected_text = show_result(trial.cases.case(index).expected)
        if any(isinstance(item, Table) for item in walk([observed.value, *trial.cases.case(index)[:3]])):
            example.tables = _result_tables(task, trial, index, observed.value)
    given = [grid_of(name, value) for name, value in arguments.items() if isinstance(value, Table)]
    example.tables = given + example.tables
    return example


def _add_dialogue(task: Task, trial: Trial, index: int, example: Counterexample) -> None:
    spec, value, miss = task.spec, trial.values[index], trial.misses[index]
    said = (isinstance(value, bytes) and effects_of(wire.decode(value)).dialogue) or []
    is_compared = miss.rule == PRINT_RULE and not spec.answer_is_secret
    example.dialogue = marked(
        said, (trial.cases.case(index).dialogue or []) if is_compared else said, spec.prints == "exact"
    )
    if spec.kind == "program" or miss.rule == PRINT_RULE:
        example.returned_text = None


def _result_tables(task: Task, trial: Trial, index: int, returned: Any) -> list[Grid]:
    """The two tables that differ, wherever they stand in the result, or else the result itself if it is one."""
    miss, shown = trial.misses[index], {RETURNED: returned}
    if not task.spec.answer_is_secret:
        try:
            with suppress(Unforeseen):
                trial.cases.replay(
                    index,
                    (value for call in trial.cases.calls_of(index) if isinstance(value := trial.values[call], bytes)),
                )
        except BrokenRule as broken:
            if isinstance(cause := broken.cause, TableFailure) and cause.message == miss.message:
                return list(map(grid_of, (RETURNED, EXPECTED), cause.tables, cause.marks))
        shown |= {EXPECTED: trial.cases.case(index).expected} if miss.is_comparison else {}
    return [grid_of(title, value) for title, value in shown.items() if isinstance(value, Table)]


def _behaviour(trial: Trial) -> str:
    def summary(index: int) -> str:
        value = trial.values[index]
        if isinstance(value, Raised):
            return value.kind
        said = effects_of(wire.decode(value)).dialogue
        return printed_text(said) if said else show(trial.returned(index), digits=4)

    failing, group = list(trial.misses), trial.cases.group
    return digest(group.family, group.secret, failing, list(map(summary, failing[:: len(failing) // 8 + 1])))[:16]


def listed_steps(skipped: list[Skipped], work: Work) -> list[Skip]:
    """A step that failed only because the grader left out an earlier one is not called the student's error."""
    listed = []
    for at, step in enumerate(skipped[:MOST_LISTED]):
        is_knock_on = step.error and step.error.meaning == "unbound"
        root = (step.error and is_knock_on and step_that_lost(step.error.name, skipped[:at])) or step
        is_banned = root.error and root.error.meaning == "forbidden"  # It runs for the exercises without that ban.
        if not is_banned and (place := work.place(step.frame)):
            is_our_doing = root is not step and root.reason in ("slow", "plot")
            kind, reason = (
                (root.reason, "needs a line that was left out") if is_our_doing else (step.reason, why_skipped(step))
            )
            listed.append(Skip(**asdict(place), kind=kind, reason=reason))
    return list(dict.fromkeys(listed))


def syntax_errors(skipped: list[Skipped], work: Work) -> list[str]:
    errors = [step.error for step in skipped if step.error and step.error.meaning == "syntax" and step.error.frames]
    found = ((work.place(error.frames[-1]), error.text) for error in errors[:MOST_SYNTAX_ERRORS])
    return [f"Syntax error in {place}: {full_stop(text)}" for place, text in found if place]
