"""Tries an exercise's grader on right solutions, on wrong ones and on mutants."""

import secrets
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from propgrade.bank.build import Recipe, build_exercise
from propgrade.bank.model import Bank, ExerciseBank
from propgrade.bank.reference import Reference
from propgrade.course.code import name_of
from propgrade.course.schema import Assignment, Task
from propgrade.diagnose.evidence import Budget
from propgrade.diagnose.hints import feedback_on
from propgrade.grading.candidates import read_candidates
from propgrade.grading.grader import Grader, open_sandbox
from propgrade.grading.outcomes import outcome_of
from propgrade.judge.edits import MARGIN
from propgrade.judge.judging import Judged, judge
from propgrade.judge.loads import Loads
from propgrade.judge.ways import MARKING
from propgrade.languages.python.course_code import constant_answer
from propgrade.languages.python.language import PYTHON
from propgrade.result import Outcome
from propgrade.sandbox.sandbox import Sandbox
from propgrade.store.rehearsal import rehearsed
from propgrade.store.solutions import declared_for, reference_upload, upload_of_function, upload_of_text
from propgrade.submission.upload import Upload
from propgrade.values import wire
from propgrade.values.kinds.effects import effects_of
from propgrade.values.show import clip, is_too_long, show
from propgrade.verify.mutants import try_mutants
from propgrade.verify.outputs import notes_on_cases, notes_on_tests, surviving_disturbances


class Findings(Struct):
    exercise: str
    weaknesses: list[str] = []
    notes: list[str] = []  # What the author should know, and may leave as it is.
    cases: int = 0
    tests: int = 0
    solutions: int = 0
    mistakes: int = 0
    caught: int = 0
    recorded: int = 0
    survived: int = 0
    reach: dict[str, int] = {}  # How many cases have each trait, or belong to each family.
    slowest_call: float = 0


def verify_exercise(assignment: Assignment, task: Task, bank: ExerciseBank, fresh_draws: int, mutate: bool) -> Findings:
    with open_sandbox(assignment) as sandbox:
        check = _Verification(assignment, task, bank, sandbox)
        if bank.fault:
            check.weak(bank.fault)
        else:
            check.run(fresh_draws, mutate)
        return check.findings


def verify_marking(assignment: Assignment, task: Task, bank: ExerciseBank) -> list[str]:
    """What a marking bank must meet: every right solution passes, and every named mistake is caught."""
    if bank.fault or not task.spec.is_code:
        return [bank.fault] if bank.fault else []
    with open_sandbox(assignment) as sandbox:
        check = _Verification(assignment, task, bank, sandbox)
        check.right_solutions(bank, "the new bank")
        check.mistakes(diagnosed=False)
        return check.findings.weaknesses


def verify_together(assignment: Assignment, bank: Bank, names: list[str]) -> list[str]:
    """The same, for exercises that have no other solution and no mistake."""
    with open_sandbox(assignment) as sandbox:
        result = Grader(assignment, bank, sandbox, is_marking=True).grade(
            reference_upload(assignment, bank), names, False
        )
    failed = (outcome for outcome in result.exercises if outcome.status != "passed")
    return [f"{outcome.id}: The reference fails on the new bank. {_told(outcome)}" for outcome in failed]


def _told(outcome: Outcome) -> str:
    call = f"\n{clip(outcome.counterexample.call, 1500)}" if outcome.counterexample else ""
    return f"{outcome.rule} {outcome.message}{call}"


class _Verification:
    def __init__(self, assignment: Assignment, task: Task, bank: ExerciseBank, sandbox: Sandbox) -> None:
        self.assignment, self.task, self.bank, self.sandbox = assignment, task, bank, sandbox
        self.findings = Findings(task.id)
        self.weak = self.findings.weaknesses.append
        self.grader = self._grader(bank)
        self.task = self.grader.assignment.tasks[task.id]  # With what its values need.

    def _grader(self, bank: ExerciseBank) -> Grader:
        whole = Bank(assignment=self.assignment.id, course_digest="", digest="", exercises={self.task.id: bank})
        return Grader(self.assignment, whole, self.sandbox, is_marking=True)

    def _judged(self, upload: Upload, grader: Grader) -> Judged:
        found = read_candidates(upload, self.assignment)
        work = next((work for work in found.others if self.task.id in work.attempted()), found.main)
        loads = Loads(grader.assignment, work, self.sandbox)
        ((_, verdict),) = judge(grader.tasks([self.task.id]), grader.exam, loads, MARKING)
        return Judged(verdict, loads)

    def _outcome(self, upload: Upload, diagnosed: bool = False) -> Outcome:
        judged = self._judged(upload, self.grader)
        outcome = outcome_of(self.task, judged.verdict, judged.loads.work)
        if diagnosed:
            outcome.diagnosis = feedback_on(self.task, judged, self.grader.exam, Budget(), find_line=False).diagnosis
        return outcome

    def run(self, fresh_draws: int, mutate: bool) -> None:
        for name, upload in self._empty_answers():
            outcome = self._outcome(upload)
            if self.task.spec.is_manual and self.task.supplies.starter and outcome.status != "missing":
                self.weak(f"The starter has no blank for it. Give the cell for its answer the tag {self.task.id}.")
            elif outcome.score or outcome.status in ("passed", "fault"):
                partly = outcome.status == "failed"
                self.weak(
                    f"{name} earns part of the points." if partly else f"{name} is not rejected. {outcome.message}"
                )
        if self.task.spec.kind == "quiz":
            self._quiz()
        if not self.task.spec.is_code:
            return
        self._reach()
        exam = self.grader.exams[self.task.id]
        if exam.groups and self.task.needs.is_called and not self.task.needs.live and not self.bank.tests:
            weaknesses, notes = surviving_disturbances(exam)
            self.findings.weaknesses += weaknesses
            self.findings.notes += notes
        self.findings.notes += notes_on_cases(exam) + notes_on_tests(exam)
        solutions = self.right_solutions(self.bank, "the practice bank")
        if self.task.spec.kind == "tests":
            self.findings.mistakes = len(self.bank.mistakes)
            return
        for number in range(fresh_draws if self.task.spec.inputs else 0):
            salt = secrets.randbits(32)
            recipe = Recipe(salt) if number else Recipe(secret_salt=salt)  # The first is drawn as for marking.
            fresh = build_exercise(self.task, self.assignment.tasks, recipe)
            if not fresh.fault and (self.bank.tests or self.bank.live):
                fresh = rehearsed(self.assignment, {self.task.id: fresh})[self.task.id]
            self.weak(fresh.fault) if fresh.fault else self.right_solutions(fresh, f"a fresh draw (salt {salt})")
        self.mistakes(diagnosed=True)
        if mutate and self.task.spec.kind != "variable":
            self._mutants(solutions)

    def _empty_answers(self) -> Iterator[tuple[str, Upload]]:
        spec, own = self.task.spec, self.assignment.starter_files()
        yield (
            "The starter file",
            Upload(own, is_reference=True) if own else upload_of_text(PYTHON.starter(self.assignment)),
        )
        if not spec.is_callable or not spec.checks or not self.task.needs.is_called or spec.prints or self.bank.tests:
            return
        values: list[Any] = [[]]
        if spec.inputs:
            outputs = self.grader.exams[spec.id].groups[0].details.outputs
            chosen = dict.fromkeys([outputs[0], outputs[-1], Counter(outputs).most_common(1)[0][0]])
            values += [0, True, None, *(effects_of(wire.decode(output)).value for output in chosen)]
        short = (value for value in values if not is_too_long(value))
        yield from {
            f"The constant {clip(show(value), 60)}": upload_of_text(constant_answer(spec, value)) for value in short
        }.items()

    def _quiz(self) -> None:
        def outcome(answers: object) -> Outcome:
            return self._outcome(upload_of_text(f"{self.task.id} = {answers!r}"), diagnosed=True)

        right = {name: key.answer for name, key in self.bank.keys.items()}
        self.findings.solutions = 1
        if outcome(right).status != "passed":
            self.weak("The key does not pass.")
        for name, key in self.bank.keys.items():
            for option, reason in key.reasons.items():
                self.findings.mistakes += 1
                wrong = outcome(right | {name: option})
                if wrong.status != "failed" or not wrong.diagnosis or reason not in wrong.diagnosis.hint:
                    self.weak(f"The distractor {option} of {name} is not rejected with its reason.")
        if len(right) > 1 and len(set(map(str, right.values()))) == 1:
            self.weak("The same option answers every question.")

    def _reach(self) -> None:
        groups = self.grader.exams[self.task.id].groups
        self.findings.cases, self.findings.tests = sum(cases.group.count for cases in groups), len(self.bank.tests)
        self.findings.reach = {cases.group.family: cases.group.count for cases in groups if cases.group.family}
        for name, words in self.bank.traits.items():
            self.findings.reach[words] = sum(name in case.traits for cases in groups for case in cases.details.cases)
            if not self.findings.reach[words]:
                self.weak(f"No case has the trait {name} ({words}).")

    def right_solutions(self, bank: ExerciseBank, where: str) -> list[Judged]:
        spec = self.task.spec
        if spec.checks:
            others = [name_of(declaration.function) for declaration in Reference(self.task).declared("solution")]
        else:  # Its file need not be run here.
            others = [
                each.function for each in declared_for(self.task) if each.role == "solution" and spec.kind != "tests"
            ]
        names = [spec.name, *others]
        grader, limits, passed = self._grader(bank), self.task.limits, []
        self.findings.solutions = len(names)
        for name in names:
            judged = verdict, loads = self._judged(
                upload_of_function(self.assignment, self.task, self.bank, name), grader
            )
            if verdict.status != "passed":
                outcome = outcome_of(self.task, verdict, loads.work)
                self.weak(f"The right solution {name} fails on {where}. {_told(outcome)}")
                continue
            passed.append(judged)
            slowest = max((trial.reply.slowest for trial in verdict.trials), default=0)
            seconds = sum(trial.reply.seconds for trial in verdict.trials)
            slowest = max([slowest, *(test.computing for test in bank.tests)])
            seconds += sum(test.computing for test in (*bank.tests, *bank.live))
            self.findings.slowest_call = max(self.findings.slowest_call, slowest)
            if MARGIN * slowest > limits.call or MARGIN * seconds > limits.total:
                self.weak(
                    f"The limits leave {name} no tenfold margin: {slowest:.2f} s for a call, {seconds:.2f} s in all."
                )
        return passed

    def mistakes(self, diagnosed: bool) -> None:
        self.findings.mistakes = len(self.bank.mistakes)
        for name in self.bank.mistakes if self.task.spec.kind != "tests" else ():
            outcome = self._outcome(upload_of_function(self.assignment, self.task, self.bank, name), diagnosed)
            cause = outcome.diagnosis.cause if outcome.diagnosis else "nothing"
            is_from_a_call = (
                outcome.counterexample and not outcome.counterexample.test
            )  # A test does not tell mistakes apart.
            if outcome.status in ("passed", "fault", "missing"):
                self.weak(f"The mistake {name} is not caught. {outcome.message}")
            elif diagnosed and is_from_a_call and cause != f"mistake:{name}":
                self.weak(f"The mistake {name} is diagnosed as {cause}. {_told(outcome)}")

    def _mutants(self, solutions: list[Judged]) -> None:
        tally = try_mutants(self.grader.exams[self.task.id], solutions, len(solutions) == self.findings.solutions)
        self.findings.caught, self.findings.recorded, self.findings.survived = (
            tally.caught,
            tally.recorded,
            len(tally.survivors),
        )
        self.findings.weaknesses += [*tally.survivors, *tally.stale_records]
