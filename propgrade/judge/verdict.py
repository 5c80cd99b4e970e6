"""The verdict on one exercise, which is made here and nowhere else. Nothing that follows can change it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from propgrade.course.schema import Assignment, Task
from propgrade.course.statement import rules_on_code
from propgrade.judge import explain, obstacles, score
from propgrade.judge.answers import MAX_ANSWER
from propgrade.judge.runs import Part, Run
from propgrade.judge.trial import Trial
from propgrade.languages.interface import BrokenRuleOnCode, Work
from propgrade.result import Place, Status
from propgrade.sandbox.protocol import Raised
from propgrade.suite.model import Test
from propgrade.values.show import clip, plural

FAULT_RULE = (
    "The grader failed here. This is not your doing, and your work was not graded. Please tell your instructor."
)
FOR_MARKING = "A person will mark this answer."


class Verdict(Struct, frozen=True, kw_only=True):
    status: Status
    score: float | None
    message: str
    rule: str = ""
    traceback: Sequence[Place] = ()
    notes: Sequence[str] = ()
    review: str = ""  # Why a person should check it.
    answer: str | None = None
    images: Sequence[str] = ()
    error: Raised | None = None  # At the root of the failure, which may lie in a step of the load.
    breach: str = ""  # Of a rule on the code. It completes "The answer ...".
    blames_the_load: bool = False
    run: Run | None = None  # The one that failed, or else the first that passed.
    trials: Sequence[Trial] = ()  # Of the runs that passed, and of the one that failed.
    may_change: bool = False  # Whether a step that was cut short could change it.

    @property
    def failure(self) -> Trial | None:
        return self.run.trials[-1] if self.run and self.run.trials and self.run.trials[-1].misses else None

    @property
    def is_secret(self) -> bool:
        """Whether it failed on a secret case or a hidden test."""
        return (
            self.failure.cases.group.secret
            if self.failure
            else bool(self.run and self.run.miss and self.run.miss.is_secret)
        )


def fault_verdict(cause: str) -> Verdict:
    return Verdict(status="fault", score=None, message=cause, rule=FAULT_RULE)


def missing_verdict(message: str) -> Verdict:
    return Verdict(status="missing", score=0.0, message=message)


def unchecked_verdict(message: str = "This is checked when you hand it in.") -> Verdict:
    return Verdict(status="unchecked", score=None, message=message)


def broken_rule_verdict(task: Task, broken: BrokenRuleOnCode) -> Verdict:
    message = f"{task.spec.name} {broken.problem}{f' ({broken.place})' if broken.place else ''}."
    where = [broken.place] if broken.place else []
    rule, review = rules_on_code(task.spec), broken.review
    return Verdict(
        status="failed", score=0.0, message=message, rule=rule, traceback=where, review=review, breach=broken.problem
    )


def verdict_on_cells(task: Task, work: Work) -> Verdict | None:
    """For an answer that a person marks. None if it is to be read from a variable."""
    shown = work.shown_answer(task)
    if shown and (shown.text or shown.images):
        lacks_plot = task.spec.kind == "plot" and not shown.images
        notes = ["No plot is saved in the notebook. Run the cell, and save again."] * lacks_plot
        answer = clip(shown.text, MAX_ANSWER)
        return Verdict(
            status="manual", score=None, message=FOR_MARKING, answer=answer, images=shown.images, notes=notes
        )
    if task.spec.kind == "written" and (task.id in work.attempted() or not (shown or task.supplies.starter)):
        return None
    if shown and shown.is_located:
        return missing_verdict(f"{task.id} is not attempted yet.")
    return Verdict(
        status="manual", score=None, message=FOR_MARKING, answer=f"(Its cells were not found. See {work.name}.)"
    )


def verdict_on(parts: Sequence[Part], assignment: Assignment, work: Work, is_partial: bool) -> Verdict:
    """`parts` are an exercise's families, the main one first, and its tests. Each has passed, or its failure stands.

    The bank `is_partial` if it lacks checks without which nothing can pass.
    """
    task, counted = parts[0].task, [part for part in parts if not part.main or part.main.has_passed]
    if fault := next((part.fault for part in counted if part.fault), ""):
        return fault_verdict(fault)
    trials = [trial for part in counted if part.has_passed for trial in part.runs[-1].trials]
    tests = [test for part in parts for test in part.tests]
    # Of the runs of the tests, the last on each rung stands, and the best of these counts.
    standing = {run.rung: run.passed_tests for part in parts if part.tests for run in part.runs}
    passed = max(standing.values(), key=lambda own: _points(counted, own, is_partial), default=())
    points = _points(counted, passed, is_partial)
    failures = [_on_failure(part, assignment, work) for part in counted if not part.has_passed]
    if not failures:
        return _on_success(parts[0], trials, len(tests), points, work, is_partial)
    verdict = min(failures, key=lambda each: each.is_secret)
    tried = [*trials, *verdict.trials]
    return replace(
        verdict,
        status="failed" if verdict.status == "missing" and points else verdict.status,
        score=points if verdict.score is not None else None,
        trials=tried,
        notes=[
            *_side_notes(task, tried),
            *([] if verdict.status == "missing" else _tally(tests, passed)),
            *verdict.notes,
        ],
        may_change=any(each.may_change for each in failures),
    )


def _on_success(
    main: Part, trials: Sequence[Trial], tests: int, points: float, work: Work, is_partial: bool
) -> Verdict:
    spec, run = main.task.spec, main.runs[-1]
    if spec.kind == "written":
        return Verdict(status="manual", score=None, message=FOR_MARKING, answer=run.answer)
    cases = sum(trial.cases.group.count for trial in trials) if spec.is_callable else 0
    counts = {"case": cases, "check" if spec.kind == "variable" else "test": tests}
    done = " and ".join(plural(count, noun) for noun, count in counts.items() if count)
    verdict = Verdict(
        status="passed",
        score=points,
        message=f"Passed {done}." if done else "",
        run=run,
        trials=trials,
        notes=_side_notes(main.task, trials),
        may_change=obstacles.haste_may_flatter(spec.id, run, work),
    )
    if not is_partial:
        return verdict
    if run.is_unanswered:
        return missing_verdict(f"{spec.name} is not attempted yet.")
    rest = f"{verdict.message} The rest is checked when you hand it in." if done else unchecked_verdict().message
    return replace(verdict, status="unchecked", score=None, message=rest)


def _points(parts: Sequence[Part], passed: Sequence[Test], is_partial: bool) -> float:
    failed = [test for part in parts for test in part.tests if test not in passed]
    of_cases = [part for part in parts if not part.tests]
    has_the_rest = not is_partial and all(test.points is not None for test in failed)
    families = [part.family for part in of_cases if part.has_passed] if of_cases else [""]
    earned, lost = (sum(test.points or 0 for test in tests) for tests in (passed, failed))
    if "" not in families and score.share_of(parts[0].task.spec, 1) - earned - lost < score.HALF_A_CENT:
        return 0.0  # The tests hold all the points, so the cases are a condition for them.
    return score.earned_points(parts[0].task.spec, families if has_the_rest else [], earned, lost)


def _tally(tests: Sequence[Test], passed: Sequence[Test]) -> list[str]:
    failing = [test.name for test in tests if not test.is_hidden and test.points is not None and test not in passed]
    return [f"These public tests did not pass: {', '.join(failing)}."] * (len(failing) > 1)


def _most_telling(runs: Sequence[Run]) -> Run:
    """The failure to show: the plainest that reached the student's own logic, from the quickest way that gives it."""

    def depth(run: Run) -> int:
        raised = run.miss.raised if run.miss else None
        is_accident = raised and (raised.meaning == "unbound" or raised.kind in ("TypeError", "AttributeError"))
        return 0 if not run.was_called else 1 if is_accident else 2

    standing = [run for run in runs if run.is_alone and not run.gave_up] or runs[-1:]
    plainest = max(reversed(standing), key=lambda run: (len(run.passed_tests), depth(run)))
    return next(run for run in standing if run.symptom == plainest.symptom) if plainest.was_called else plainest


def _on_failure(part: Part, assignment: Assignment, work: Work) -> Verdict:
    task, run, last = part.task, _most_telling(part.runs), part.runs[-1]
    told = explain.explain(task, run, assignment, work)
    may_change = obstacles.haste_may_matter(task.id, last, told.error, work)
    plainest = last if last.symptom == run.symptom else run  # Another failure may have come from a secret case.
    if told.status == "missing" and not part.family:
        return replace(missing_verdict(told.message), may_change=may_change)
    if task.spec.kind == "written":  # A stray quote must not cost an essay its reader.
        steps = [skipped for skipped in run.skipped if task.id in skipped.names]
        answer = clip("\n".join(work.text_at(step.frame) for step in steps) or f"(See {work.name}.)", MAX_ANSWER)
        return Verdict(status="manual", score=None, message=told.message, answer=answer, may_change=may_change)
    title = task.spec.families[part.family].title.rstrip(".") if part.family else ""
    return Verdict(
        status="failed" if told.status == "missing" else told.status,
        score=0.0,
        message=f"In the separate check ({title}): {told.message}" if title else told.message,
        rule=told.rule,
        traceback=told.traceback,
        notes=obstacles.notes_on_skipped_steps(task.id, plainest, told.blamed, work),
        review=obstacles.reason_to_review(task, plainest, told, work) or obstacles.lost_check(task, last, assignment),
        error=told.error,
        breach=told.breach,
        blames_the_load=bool(told.blamed),
        run=run,
        trials=run.trials,
        may_change=may_change,
    )


def _side_notes(task: Task, trials: Sequence[Trial]) -> list[str]:
    """What costs no points but is worth knowing. It comes from practice cases only."""
    if not trials or task.spec.secret:
        return []
    reply, names = trials[0].reply, list(task.spec.inputs)
    notes = ["It prints a flood of output, most of which was dropped."] if reply.flooded else []
    if changed := [names[index] for index in dict.fromkeys(reply.changed_arguments) if 0 <= index < len(names)]:
        changes = f"It changes its argument {' and '.join(changed)} in place."
        notes.append(f"{changes} That costs no points, but can surprise a caller.")
    return notes
