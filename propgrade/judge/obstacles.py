"""Finds the failures that may be the grader's doing: through its haste, a guard, or a library that it lacks."""

from propgrade.judge.explain import Explanation, sentence
from propgrade.judge.runs import Run
from propgrade.languages.interface import Work
from propgrade.sandbox.protocol import Raised, Skipped

MOST_NOTES = 3
MOST_STEPS_LOOKED_AT = 200
FOR_A_PERSON = "The code could be right elsewhere, so marking lists it for a person to check."


def why_skipped(step: Skipped) -> str:
    """Completes "This line ..."."""
    if step.error and step.error.meaning == "syntax":
        return "has a syntax error"
    if step.error and step.error.meaning == "forbidden":
        return f"uses {step.error.name}, which is forbidden in this exercise"
    if step.reason == "plot":
        return "needs a value from a plot, and plots are made only if an exercise fails without them"
    reasons = {
        "slow": "was cut short",
        "fatal": "ended the run, or passed a limit",
        "shell": "starts another program, which is never done",
        "main": "is under the main guard, and runs only if an exercise fails without it",
    }
    return f"raised {sentence(step.error)[:200]}" if step.error else reasons.get(step.reason, "failed")


def _needed_steps(name: str, run: Run, work: Work) -> list[Skipped]:
    steps = [step for step in run.skipped if step.reason not in ("main", "shell")]
    return [step for step in steps[:MOST_STEPS_LOOKED_AT] if work.may_need(name, step)]


def notes_on_skipped_steps(name: str, run: Run, blamed: Skipped | None, work: Work) -> list[str]:
    steps = [] if blamed else _needed_steps(name, run, work)
    notes = [f"It may need {place}, which {why_skipped(step)}." for step in steps if (place := work.place(step.frame))]
    return notes[:MOST_NOTES]


def haste_may_matter(name: str, run: Run, error: Raised | None, work: Work) -> bool:
    """Whether an answer is worth waiting for, because it may need what a slow step would have left."""
    if "hurried" not in run.cut or not (run.was_called or work.may_define(name)):
        return False
    is_needed = any(step.reason == "slow" for step in _needed_steps(name, run, work))
    return is_needed or not work.is_self_contained(name) or bool(error and error.meaning == "no file")


def reason_to_review(name: str, run: Run, told: Explanation, work: Work) -> str:
    """A sentence, or "" for a failure that is the student's own."""
    if run.miss and run.miss.stopped and not run.was_called:
        return "Its file could not be loaded within the limits."
    if told.error and (reason := _obstacle_in(told.error)):
        return reason
    may_lack_files = work.upload.left_out or any(step.reason == "shell" for step in run.skipped)
    if may_lack_files and told.error and told.error.meaning == "no file":
        return "It needs a file that a shell line would have made, or that was left out for its size."
    if run.lacking:
        return f"It may take values from {' and '.join(run.lacking)}, which is not installed here."
    for step in [told.blamed] if told.blamed else _needed_steps(name, run, work):
        has_overrun = step.reason == "slow" and "hurried" not in run.way
        if has_overrun or step.reason == "fatal" or (step.error and step.error.meaning == "memory"):
            return "It may need top-level code that passed a limit of the grader."
        if step.error and (reason := _obstacle_in(step.error)):
            return reason
    return ""


def _obstacle_in(error: Raised) -> str:
    if error.meaning == "library":
        return f"It needs {error.name[:100]}, which cannot be imported during grading."
    if error.meaning == "guard":
        return "A guard stopped it: code may not start processes, use the network, or reach outside its folder."
    return ""
