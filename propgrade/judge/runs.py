"""Tries the parts of a submission in one session. A part is an exercise's main family of cases, or another one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from propgrade.course.schema import Task
from propgrade.judge.answers import quiz_miss, written_answer
from propgrade.judge.exam import Cases, Exam
from propgrade.judge.session import Caller, Session
from propgrade.judge.trial import Interrupted, Miss, Trial, call_once, run_trial
from propgrade.judge.ways import Way
from propgrade.sandbox.protocol import Call, Definition, Skipped
from propgrade.values import wire


class Run(Struct, frozen=True, kw_only=True):
    """One try at one part."""

    rung: int
    way: Way
    cut: Way  # The corners that its load really cut.
    is_alone: bool = True
    was_batch: bool = False
    definition: Definition | None = None
    was_called: bool = False
    trials: tuple[Trial, ...] = ()
    miss: Miss | None = None  # The first.
    answer: str | None = None
    skipped: Sequence[Skipped] = ()
    lacking: Sequence[str] = ()  # Libraries whose stand-ins may have given it a value.
    load_seconds: float = 0

    @property
    def has_passed(self) -> bool:
        return self.was_called and not self.miss

    @property
    def gave_up(self) -> bool:
        """Whether a batch ran out of time, which proves nothing about any one call."""
        return self.was_batch and bool(self.miss and self.miss.stopped and self.miss.stopped.is_timeout)

    @property
    def symptom(self) -> object:
        """Equal for runs that fail in the same way."""
        miss = self.miss or Miss()
        error = miss.raised and (miss.raised.kind, miss.raised.text)
        stop = miss.stopped and (miss.stopped.is_timeout or miss.stopped.reason)
        return self.was_called, miss.arguments, miss.message, error, stop


class Part:
    def __init__(self, task: Task, family: str, main: "Part | None") -> None:
        self.task, self.family, self.main = task, family, main
        self.runs: list[Run] = []
        self.fault = ""

    @property
    def has_passed(self) -> bool:
        return bool(self.runs) and self.runs[-1].has_passed


class Plan(NamedTuple):
    """The next try at a part. Plans are carried out in their order."""

    rung: int
    alone: bool = False
    singly: bool = False


class Sitting:
    """One part in one session. All that may be shown comes first, and the secret cases of every part after it."""

    def __init__(self, part: Part, session: Session, plan: Plan, exams: Callable[[str], Exam]) -> None:
        self.part, self._session, self._exams = part, session, exams
        self._caller = Caller(session, part.task, plan.singly)
        self._run = Run(
            rung=plan.rung,
            way=session.way,
            cut=session.cut,
            definition=session.loaded.definitions.get(part.task.id),
            load_seconds=session.seconds,
        )
        self._secret: list[Cases] = []

    @property
    def is_over(self) -> bool:
        return not (self._run.has_passed and self._secret)

    def take_open_cases(self) -> None:
        spec, definition = self.part.task.spec, self._run.definition
        # An empty function is right where nothing but None is asked for.
        if not definition or (definition.is_blank and (spec.inputs or not spec.may_return_none)):
            return
        self._run, exam = replace(self._run, was_called=True), self._exams(spec.id)
        if not spec.is_code:
            self._read_answer(exam)
            return
        groups = [cases for cases in exam.groups if cases.group.family == self.part.family]
        self._secret = [cases for cases in groups if cases.group.secret or spec.secret]
        self._take([cases for cases in groups if cases not in self._secret])

    def take_secret_cases(self) -> None:
        groups, self._secret = self._secret, []
        self._session.has_seen_secrets = True
        self._take(groups)

    def _read_answer(self, exam: Exam) -> None:
        try:
            value = call_once(self._caller, Call(0, wire.encode(())))
        except Interrupted as interruption:
            self._run = replace(self._run, miss=interruption.miss)
        else:
            if exam.spec.kind == "quiz":
                self._run = replace(self._run, miss=quiz_miss(exam, value))
            else:
                self._run = replace(self._run, answer=written_answer(value))

    def _take(self, groups: list[Cases]) -> None:
        session = self._session
        for cases in groups:
            session.served.add(self.part)
            # A failure beside other exercises will not stand, so it need not be looked at closely.
            trial = run_trial(cases, self._caller, quick=not session.is_alone(self.part.task, self.part))
            self._run = replace(
                self._run, trials=(*self._run.trials, trial), miss=next(iter(trial.misses.values()), None)
            )
            if trial.misses:
                break

    def record(self) -> Run:
        """Raises SandboxFault for a failure on a full disk."""
        session, caller, task = self._session, self._caller, self.part.task
        remarks = session.loaded.remarks
        run = replace(self._run, cut=session.cut, skipped=[*remarks.skipped, *caller.skipped])
        if run.has_passed:
            return run
        errors = [run.miss and run.miss.raised, *(skipped.error for skipped in run.skipped)]
        is_full = any(error and error.meaning == "disk" for error in errors)
        if run.was_called or is_full:
            session.runner.require_disk(reported_full=is_full)
        from_the_load = [] if not remarks.lacking or session.work.is_self_contained(task.id) else remarks.lacking
        return replace(
            run,
            is_alone=not run.was_called or session.is_alone(task, self.part),
            was_batch=caller.was_batch,
            lacking=sorted({*caller.lacking, *from_the_load}),
        )
