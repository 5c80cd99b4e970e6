"""Grades submissions against one bank, in one sandbox. All the verdicts come first, and the feedback after them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path

from propgrade.bank.model import Bank
from propgrade.bank.practice import practice_bank
from propgrade.course.catalogue import closed_folders
from propgrade.course.schema import Assignment, Task
from propgrade.course.statement import number
from propgrade.course.withheld import is_withheld
from propgrade.diagnose.evidence import Budget
from propgrade.diagnose.hints import diagnosis_of
from propgrade.files import engine_digest
from propgrade.grading import outcomes
from propgrade.grading.candidates import Candidates, read_candidates
from propgrade.judge import score
from propgrade.judge.exam import Exam, GraderFault
from propgrade.judge.judging import Judged, judge
from propgrade.judge.loads import Loads
from propgrade.judge.verdict import Verdict, fault_verdict, missing_verdict, unchecked_verdict
from propgrade.judge.ways import MARKING, PRACTICE, Way
from propgrade.languages.python import RUNTIME
from propgrade.result import WENT_WRONG, Outcome, Result
from propgrade.sandbox.hosts import SandboxFault
from propgrade.sandbox.sandbox import Sandbox
from propgrade.submission.choice import has_asked_name
from propgrade.submission.upload import Refused, Unreadable, Upload

MOST_RIVALS = 5


def open_sandbox(assignment: Assignment, private: Sequence[Path] = ()) -> Sandbox:
    """`private` adds to what student code must not read: a marking bank, results, other students' work."""
    roots = [Path(assignment.root), *(Path(task.root) for task in assignment.tasks.values())]
    return Sandbox([*closed_folders(*roots), *(path.resolve() for path in private)], RUNTIME)


class Grader:
    """`is_marking` gives a load its full time at once. Practice first answers without waiting for slow steps."""

    def __init__(self, assignment: Assignment, bank: Bank, sandbox: Sandbox, is_marking: bool = False) -> None:
        self.assignment, self.bank, self.sandbox, self.is_marking = assignment, bank, sandbox, is_marking
        tasks = assignment.tasks
        self.exams = {
            name: Exam(assignment, tasks[name], cases) for name, cases in bank.exercises.items() if name in tasks
        }
        self.own_files: Mapping[str, Path] = {}  # The user's, for pictures.
        self.picture_problems: list[str] = []
        # Called with what is known so far: after each verdict, and before practice waits for a slow step.
        self.on_verdict: Callable[[Result], None] | None = None
        self.before_waiting: Callable[[Result], None] | None = None

    def exam(self, name: str) -> Exam:
        """In practice, the cases of an answer that nobody foresaw are built now. Raises GraderFault."""
        can_build = name not in self.exams and not self.is_marking
        if can_build and (cases := practice_bank(self.assignment, [name]).exercises.get(name)):
            self.exams[name] = Exam(self.assignment, self.assignment.tasks[name], cases)
        if name not in self.exams or self.exams[name].bank.fault:
            raise GraderFault(
                self.exams[name].bank.fault if name in self.exams else f"The bank has no cases for {name}."
            )
        return self.exams[name]

    def tasks(self, only: Collection[str] = ()) -> list[Task]:
        return [task for task in self.assignment.tasks.values() if not only or task.id in only]

    def grade(self, upload: Upload, only: Collection[str] = (), pictures: bool = True) -> Result:
        try:
            return self.grade_candidates(read_candidates(upload, self.assignment), only, pictures)
        except (Refused, Unreadable) as problem:
            return self.ungraded(str(problem), only, upload.digest)

    def ungraded(self, reason: str, only: Collection[str] = (), digest: str = "") -> Result:
        """The result of a submission that was refused or holds no code."""
        return self.result(
            [outcomes.bare_outcome(task, missing_verdict(reason)) for task in self.tasks(only)], digest, [reason]
        )

    def grade_candidates(self, found: Candidates, only: Collection[str] = (), pictures: bool = True) -> Result:
        """Raises Refused if a file that it comes to need is past a limit."""
        self.picture_problems = []
        try:
            return _Grading(self, found, self.tasks(only), pictures).run()
        finally:
            self.sandbox.end_runner()  # The next one is forked while the report is written.

    def result(self, found: list[Outcome], submission_digest: str, notes: list[str]) -> Result:
        assignment = self.assignment
        try:
            guards = self.sandbox.guards
        except SandboxFault:  # Each exercise that needed a runner says so.
            guards = []
        result = Result(
            assignment=assignment.id,
            title=assignment.title,
            exercises=found,
            notes=notes + [f"The package {problem}." for problem in assignment.unmet],
            guards=guards,
            packages=assignment.versions,
            digests={
                "submission": submission_digest,
                "course": self.bank.course_digest,
                "bank": self.bank.digest,
                "engine": engine_digest(),
            },
        )
        return score.add_up(result, assignment.spec)


class _Grading:
    """The grading of one submission."""

    def __init__(self, grader: Grader, found: Candidates, tasks: list[Task], pictures: bool) -> None:
        self._grader, self._found, self._tasks, self._pictures = grader, found, tasks, pictures
        self._loads = [Loads(grader.assignment, work, grader.sandbox) for work in (found.main, *found.others)]
        self._judged: dict[str, Judged] = {}
        self._outcomes: dict[str, Outcome] = {}
        self._ways: Sequence[Way] = MARKING if grader.is_marking else PRACTICE

    def run(self) -> Result:
        self._grade(self._tasks)
        undecided = [task for task in self._tasks if self._judged[task.id].verdict.may_change]
        if undecided and not self._grader.is_marking:
            if self._grader.before_waiting:
                self._grader.before_waiting(self._result(undecided))
            self._ways = MARKING
            self._grade(undecided)
        return self._result()

    def _grade(self, tasks: list[Task]) -> None:
        self._judge(tasks)
        if self._found.is_in_doubt:
            self._compare_with_rivals(tasks)
        failed = [task for task in tasks if self._judged[task.id].verdict.status in WENT_WRONG]
        called = {task.id: self._judged[task.id].loads.work.called_exercises(task.id) for task in failed}
        unjudged = {name for names in called.values() for name in names} - self._judged.keys()
        self._judge(self._grader.tasks(unjudged) if unjudged else [])
        for name, others in called.items():
            is_amiss = (self._judged[other].verdict.status in (*WENT_WRONG, "missing") for other in others)
            self._outcomes[name].fix_first = [other for other, amiss in zip(others, is_amiss) if amiss]
        self._add_feedback(tasks)

    def _add_feedback(self, tasks: list[Task]) -> None:
        """Hints and pictures, within a budget of their own. The mark stands without them."""
        grader, budget = self._grader, Budget()
        if self._pictures and any(task.spec.pictures for task in tasks):
            from propgrade.grading.pictures import Gallery

            gallery = Gallery({task.id: self._judged[task.id] for task in self._tasks}, grader.exam, budget.share())
            for task in tasks:
                self._outcomes[task.id].figures = gallery.figures(task, grader.own_files, grader.picture_problems)
        for task in tasks:
            outcome, (verdict, loads) = self._outcomes[task.id], self._judged[task.id]
            try:
                if verdict.status in (*WENT_WRONG, "missing"):
                    outcome.diagnosis = diagnosis_of(task, verdict, loads, grader.exam, budget)
            except Exception as error:
                outcome.notes.append(f"The search for a cause was given up ({type(error).__name__}).")
            if self._pictures and verdict.failure and task.spec.failure_picture:
                from propgrade.grading.pictures import failure_figures

                is_secret = is_withheld(task, grader.assignment)
                outcome.figures[:0] = failure_figures(task, verdict.failure, is_secret, grader.picture_problems)

    def _judge(self, tasks: list[Task]) -> None:
        """An exercise that the main file does not attempt is taken from the first other file that does."""
        withheld = self._grader.bank.withheld
        for task in (task for task in tasks if task.id in withheld):
            self._keep(task, unchecked_verdict(), self._loads[0])
        open_tasks = {task.id: task for task in tasks if task.id not in withheld}
        for loads in self._loads:
            is_main = loads is self._loads[0]
            due = [task for task in open_tasks.values() if is_main or task.id in loads.work.attempted()]
            for name, verdict in judge(due, self._grader.exam, loads, self._ways):
                if verdict.status != "missing" or is_main:
                    self._keep(
                        open_tasks.pop(name) if verdict.status != "missing" else open_tasks[name], verdict, loads
                    )

    def _keep(self, task: Task, verdict: Verdict, loads: Loads) -> None:
        self._judged[task.id] = Judged(verdict, loads)
        self._outcomes[task.id] = outcomes.outcome_of(task, verdict, loads.work)
        if self._grader.on_verdict:
            self._grader.on_verdict(self._result())

    def _compare_with_rivals(self, tasks: list[Task]) -> None:
        """Lists for a person each exercise on which another candidate would get another mark."""
        asked = self._grader.assignment.spec.file
        is_asked_for = has_asked_name(self._found.main.name, asked)
        rivals = [loads for loads in self._loads[1:] if not is_asked_for or has_asked_name(loads.work.name, asked)]
        for rank, loads in enumerate(rivals):
            contested = {
                task.id: self._outcomes[task.id]
                for task in tasks
                if task.id in loads.work.attempted() and self._judged[task.id].loads is not loads
                if self._outcomes[task.id].status not in ("unchecked", "fault") and not self._outcomes[task.id].review
            }
            if rank >= MOST_RIVALS:
                for outcome in contested.values():
                    outcome.review = f"{loads.work.name} also attempts it, and there were too many files to grade all."
                continue
            due = [task for task in tasks if task.id in contested]
            for name, verdict in judge(due, self._grader.exam, loads, self._ways):
                outcome = contested[name]
                if verdict.status not in ("missing", "fault") and (verdict.score, verdict.answer) != (
                    outcome.score,
                    outcome.answer,
                ):
                    other = "has another answer" if verdict.score is None else f"would get {number(verdict.score)}"
                    outcome.review = (
                        f"It was taken from {self._judged[name].loads.work.name}, but {loads.work.name} {other}."
                    )
                    outcome.notes.append(f"{outcome.review} Hand in only one version.")

    def _result(self, undecided: Sequence[Task] = ()) -> Result:
        main, first = self._found.main, self._loads[0].first
        skipped = first.loaded.remarks.skipped if first else []
        notes = [*self._found.notes, *main.notes, *outcomes.syntax_errors(skipped, main)]
        for name, (_, loads) in self._judged.items():
            if loads.work is not main:
                notes.append(f"{name} is not attempted in {main.name}, so it was taken from {loads.work.name}.")
        if undecided:
            names, seconds = ", ".join(task.id for task in undecided), self._grader.assignment.spec.load_seconds
            notes.append(f"Not final: {names} may need code that was cut short. It now gets up to {seconds:g} s.")
        unjudged = fault_verdict("It was not run.")
        found = [self._outcomes.get(task.id) or outcomes.bare_outcome(task, unjudged) for task in self._tasks]
        result = self._grader.result(found, main.upload.digest, notes)
        result.graded, result.skipped = main.name, outcomes.listed_steps(skipped, main)
        return result
