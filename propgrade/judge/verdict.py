"""The verdict on one exercise, which is made here and nowhere else. Nothing that follows can change it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from propgrade.course.schema import Assignment, Task
from propgrade.judge import explain, obstacles, score
from propgrade.judge.answers import MAX_ANSWER
from propgrade.judge.runs import Part, Run
from propgrade.judge.trial import Trial
from propgrade.languages.interface import BannedMethod, Work
from propgrade.result import Place, Status
from propgrade.sandbox.protocol import Raised
from propgrade.values.show import clip

FAULT_RULE = (
    "The grader failed here. This is not your doing, and your work was not graded. Please tell your instructor."
)


class Verdict(Struct, frozen=True, kw_only=True):
    status: Status
    score: float | None
    message: str
    rule: str = ""
    traceback: Sequence[Place] = ()
    notes: Sequence[str] = ()
    review: str = ""  # Why a person should check it.
    answer: str | None = None
    error: Raised | None = None  # At the root of the failure, which may lie in a step of the load.
    blames_the_load: bool = False
    run: Run | None = None  # The one that failed, or else the first that passed.
    trials: Sequence[Trial] = ()  # Of the runs that passed, and of the one that failed.
    may_change: bool = False  # Whether a step that was cut short could change it.

    @property
    def failure(self) -> Trial | None:
        return self.run.trials[-1] if self.run and self.run.trials and self.run.miss else None


def fault_verdict(cause: str) -> Verdict:
    return Verdict(status="fault", score=None, message=cause, rule=FAULT_RULE)


def missing_verdict(message: str) -> Verdict:
    return Verdict(status="missing", score=0.0, message=message)


def unchecked_verdict(message: str = "This is checked when you hand it in.") -> Verdict:
    return Verdict(status="unchecked", score=None, message=message)


def banned_verdict(task: Task, used: BannedMethod) -> Verdict:
    told = explain.forbidden(task, used.ban, [used.place])
    review = f"The code has its own method with the name of {used.ban}." if used.may_be_own else ""
    return Verdict(
        status=told.status, score=0.0, message=told.message, rule=told.rule, traceback=told.traceback, review=review
    )


def verdict_on(parts: Sequence[Part], assignment: Assignment, work: Work) -> Verdict:
    """`parts` are an exercise's main family and then its others, each tried until it passed or its failure stood."""
    task, counted = parts[0].task, parts if parts[0].has_passed else parts[:1]
    if fault := next((part.fault for part in counted if part.fault), ""):
        return fault_verdict(fault)
    trials = [trial for part in counted if part.has_passed for trial in part.runs[-1].trials]
    points = score.earned_points(task.spec, [part.family for part in counted if part.has_passed])
    if failed := next((part for part in counted if not part.has_passed), None):
        verdict = _on_failure(failed, assignment, work)
        notes = _side_notes(task, [*trials, *verdict.trials])
        score_now = points if verdict.score is not None else None
        return replace(verdict, score=score_now, trials=[*trials, *verdict.trials], notes=[*notes, *verdict.notes])
    run, count = parts[0].runs[-1], sum(trial.cases.group.count for trial in trials)
    may_change = obstacles.haste_may_flatter(task.id, run, work)
    if task.spec.kind == "written":
        return Verdict(status="manual", score=None, message="A person will mark this answer.", answer=run.answer)
    message, notes = f"Passed {count} case{'s' * (count != 1)}." * task.spec.is_code, _side_notes(task, trials)
    return Verdict(
        status="passed", score=points, message=message, run=run, trials=trials, notes=notes, may_change=may_change
    )


def _most_telling(runs: Sequence[Run]) -> Run:
    """The failure to show: the plainest that reached the student's own logic, from the quickest way that gives it."""

    def depth(run: Run) -> int:
        raised = run.miss.raised if run.miss else None
        is_accident = raised and (raised.meaning == "unbound" or raised.kind in ("TypeError", "AttributeError"))
        return 0 if not run.was_called else 1 if is_accident else 2

    standing = [run for run in runs if run.is_alone and not run.gave_up]
    plainest = max(reversed(standing), key=depth)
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
        review=obstacles.reason_to_review(task, plainest, told, work),
        error=told.error,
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
