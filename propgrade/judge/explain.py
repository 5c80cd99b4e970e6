"""Puts into plain words why a run failed: a wrong value, an error, a limit, a crash, or no answer at all."""

import signal
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from propgrade.course.checks import PRINT_RULE
from propgrade.course.schema import Assignment, Task
from propgrade.course.statement import rules_on_code
from propgrade.judge.exam import GraderFault
from propgrade.judge.runs import Run
from propgrade.languages.interface import Work
from propgrade.result import Place, Status
from propgrade.sandbox import watchdog
from propgrade.sandbox.protocol import Frame, Raised, Skipped
from propgrade.sandbox.runner import Stopped
from propgrade.sandbox.scratch import ROOM_FOR_CALLS

_NO_ERROR = "The function must return without an error."
_IN_TIME = "The function must return within the time limit."


class Explanation(NamedTuple):
    status: Status
    message: str
    rule: str = ""
    traceback: Sequence[Place] = ()
    error: Raised | None = None
    blamed: Skipped | None = None  # The step of the load that lies at the root of it.
    breach: str = ""


def explain(task: Task, run: Run, assignment: Assignment, work: Work) -> Explanation:
    """Raises GraderFault if the cause is a package that the assignment offers and this machine lacks."""
    told = _explain(task, run, assignment, work)
    if told.error and told.error.meaning == "library" and told.error.name in assignment.absent_modules:
        raise GraderFault(f"The assignment offers {told.error.name}, but it is not installed here.")
    return told


def _explain(task: Task, run: Run, assignment: Assignment, work: Work) -> Explanation:
    spec, miss = task.spec, run.miss
    if work.is_as_given(task.id):
        return Explanation("missing", f"{spec.name} is not attempted yet.")
    if miss and miss.stopped:
        return _stopped(task, miss.stopped, run.was_called, assignment, work)
    if not miss or (run.is_unanswered and (run.definition or miss.finding)):
        return _absent(task, run, work)
    if miss.raised:
        lost = step_that_lost(miss.raised.name, run.skipped) if miss.raised.meaning == "unbound" else None
        if lost:
            return _lost_in_the_load(task, miss.raised.name, lost, work)
        is_of_the_test = bool(miss.finding) and not miss.raised.frames
        if is_of_the_test and (miss.raised.kind == "AssertionError" or miss.raised.meaning == "no file"):
            return Explanation("failed", f"The test fails. {full_stop(sentence(miss.raised))}", miss.rule)
        if is_of_the_test and miss.raised.meaning in ("", "signature", "unbound"):
            message = f"The code cannot be used as the statement describes. {full_stop(sentence(miss.raised))}"
            return Explanation("error", message, miss.rule, error=miss.raised)
        return _raised(task, miss.raised, work)
    if not miss.finding and work.is_placeholder(spec):
        return Explanation("missing", f"{spec.name} is not attempted yet: it returns random values.")
    is_secret = (miss.is_comparison or miss.rule == PRINT_RULE) and spec.answer_is_secret
    return Explanation("failed", "The result is not the right one." if is_secret else miss.message, miss.rule)


def step_that_lost(name: str, skipped: Sequence[Skipped]) -> Skipped | None:
    """The step that should have set a name, or the earlier one for want of which it failed."""
    found = None
    for step in reversed(skipped):
        if name in step.names:
            found, name = step, step.error.name if step.error and step.error.meaning == "unbound" else ""
    stars = (step for step in reversed(skipped) if "*" in step.names)
    return (next(stars, None) if name else None) or found


def places(frames: Iterable[Frame], work: Work) -> list[Place]:
    return list(dict.fromkeys(filter(None, map(work.place, frames))))


def sentence(raised: Raised) -> str:
    return f"{raised.kind}: {raised.text.strip().splitlines()[0].rstrip('. ')}" if raised.text.strip() else raised.kind


def full_stop(text: str) -> str:
    return text if text.endswith("?") else f"{text}."


def _at(found: Sequence[Place]) -> str:
    return f" ({found[-1]})" if found else ""


def forbidden(task: Task, ban: str, traceback: Sequence[Place]) -> Explanation:
    breach = f"uses {ban}, which is forbidden in this exercise"
    message = f"{task.spec.name} {breach}{_at(traceback)}."
    return Explanation("failed", message, rules_on_code(task.spec), traceback, breach=breach)


def _absent(task: Task, run: Run, work: Work) -> Explanation:
    spec = task.spec
    named = next((name for name in spec.names for step in run.skipped if name in step.names), "")
    if named and spec.id in work.attempted() and (lost := step_that_lost(named, run.skipped)):
        return _lost_in_the_load(task, named, lost, work)
    if run.definition:
        return Explanation("missing", f"{spec.name} is not attempted yet.")
    if spec.kind == "program":
        return Explanation("missing", f"{spec.name} was not found, or is empty: expected a file {spec.own_file}.")
    function = work.language.show_signature(spec) if spec.checks else spec.name
    kinds = {
        "function": f"a function {function}",
        "class": f"a class {spec.name}",
        "question": " and ".join(spec.names),
    }
    wanted = kinds.get(spec.kind, f"a variable {spec.name}")
    return Explanation("missing", f"{spec.name} was not found in {work.name}: expected {wanted}.")


def _lost_in_the_load(task: Task, name: str, step: Skipped, work: Work) -> Explanation:
    own = task.spec.name
    error = step.error
    where = places(error.frames if error and error.frames else [step.frame], work)
    if error and error.meaning == "forbidden":
        return forbidden(task, error.name, where)._replace(blamed=step)
    if error and error.meaning == "syntax":
        subject = own if own in step.names else f"{own} needs {min(step.names, default=name)}, which"
        message = f"{subject} has a syntax error in {where[-1] if where else work.name}: {full_stop(error.text)}"
        return Explanation("error", message, f"The code must be valid {work.language.name}.", where, error, step)
    need = "could not be defined: its" if name == own else f"needs {name}, but its"
    ending = (
        f"failed with {sentence(error)}" if error else "ended the run" if step.reason == "fatal" else "took too long"
    )
    message = f"{own} {need} top-level code {ending}{_at(where)}."
    if step.reason == "slow":
        return Explanation("timeout", message, _IN_TIME, where, blamed=step)
    return Explanation("error", message, _NO_ERROR, where, error, step)


def _raised(task: Task, raised: Raised, work: Work) -> Explanation:
    name, where = task.spec.name, places(raised.frames, work)
    if raised.meaning == "forbidden":
        return forbidden(task, raised.name, where)
    if raised.meaning == "unsendable":
        return Explanation("failed", f"{name} returned {raised.text}.", _NO_ERROR, where)
    if raised.meaning == "endless":
        message = f"{name} did not finish, and never would: a loop comes back to the same state{_at(where)}."
        return Explanation("timeout", message, _IN_TIME, where, raised)
    signature = work.language.show_signature(task.spec)
    special = {
        "memory": f"{name} ran out of memory: the limit is {task.limits.memory} MB{_at(where)}.",
        "recursion": f"{name} calls itself without end: the recursion got too deep{_at(where)}.",
        "syntax": f"{name} has a syntax error{_at(where)}: {full_stop(raised.text)}",
        "exit": f"{name} calls exit() in place of returning a value{_at(where)}.",
        "signature": f"{name} cannot be called as the statement asks: expected {signature}. {sentence(raised)}.",
    }
    message = special.get(raised.meaning) or f"{name} raised {sentence(raised)}{_at(where)}."
    return Explanation("error", message, _NO_ERROR, where, raised)


def _stopped(task: Task, stop: Stopped, was_called: bool, assignment: Assignment, work: Work) -> Explanation:
    limits, where = task.limits, places(work.frames_in(stop.dump), work)[-10:]
    who = task.spec.name if was_called else f"The top-level code of {work.name}"
    if stop.is_timeout:
        waiting = f"{watchdog.WAITING_IN_A_CALL:g} s in a call or {watchdog.WAITING_IN_ALL:g} s in all"
        what = {
            "total": f"is too slow: its calls took over {limits.total:g} s of computing in all",
            "blocked": f"was waiting, not computing (in a sleep or on a lock), for over {waiting}",
        }.get(stop.reason, f"did not finish within {limits.call:g} s of computing")
        what = what if was_called else f"did not finish within {assignment.spec.load_seconds:g} s"
        flood = ", and kept printing a flood of output" if stop.flooded else ""
        running = f" It was running {where[-1]}." if where else ""
        return Explanation("timeout", f"{who} {what}{flood}.{running}", _IN_TIME, where)
    if stop.reason == "memory":
        what = f"used more than {limits.memory} MB of memory"
    elif stop.reason == "disk":
        what = f"wrote more than {ROOM_FOR_CALLS.bytes >> 20} MB, or {ROOM_FOR_CALLS.files:,} files, to disk"
    elif stop.reason == "garbled":
        what = "interfered with the connection to the grader, so its replies cannot be read"
    elif work.has_crashed(stop.dump):
        what = f"crashed the {work.language.name} interpreter{_at(where)}"
    elif stop.status < 0:
        what = f"was ended by a signal ({signal.strsignal(-stop.status)}) before it returned"
    else:
        what = f"made {work.language.name} exit, with status {stop.status}, before it returned"
    return Explanation("error", f"{who} {what}.", "The function must return a value.", where)
