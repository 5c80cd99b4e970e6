"""The grading of one submission: the verdicts across its files, and then the feedback."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from propgrade.course.schema import Assignment, Task
from propgrade.course.statement import number
from propgrade.course.withheld import is_withheld
from propgrade.diagnose.evidence import Budget
from propgrade.diagnose.hints import feedback_on
from propgrade.grading import outcomes
from propgrade.grading.candidates import Candidates
from propgrade.judge.exam import Exam
from propgrade.judge.judging import Judged, judge
from propgrade.judge.loads import Loads
from propgrade.judge.verdict import Verdict, fault_verdict, unchecked_verdict
from propgrade.judge.ways import Way
from propgrade.result import MISPLACED, WENT_WRONG, Outcome, Skip
from propgrade.sandbox.protocol import Skipped
from propgrade.sandbox.sandbox import Sandbox
from propgrade.values.show import plural

MOST_RIVALS = 5
_AMISS = (*WENT_WRONG, "missing")


class Grading:
    """`withheld` are the exercises that this bank cannot check."""

    def __init__(
        self,
        assignment: Assignment,
        exams: Callable[[str], Exam],
        withheld: Collection[str],
        sandbox: Sandbox,
        found: Candidates,
    ) -> None:
        self._assignment, self._exams, self._withheld, self._found = assignment, exams, withheld, found
        self._main, *self._others = (
            Loads(replace(assignment, absent_modules=work.language.absent_packages(assignment)), work, sandbox)
            for work in (found.main, *found.others)
        )
        self.judged: dict[str, Judged] = {}
        self._outcomes: dict[str, Outcome] = {}

    def judge(self, tasks: list[Task], ways: Sequence[Way]) -> Iterator[None]:
        """Pauses after each verdict, so that it can be saved."""
        yield from self._judge_across_files(tasks, ways)
        for rank, loads in enumerate(loads for loads in self._others if loads.work in self._found.rivals):
            self._compare_with(loads, tasks, ways if rank < MOST_RIVALS else None)
            yield
        failed = {task.id: self.judged[task.id] for task in tasks if self.judged[task.id].verdict.status in WENT_WRONG}
        called = {name: self._built_on(name, loads) for name, (_, loads) in failed.items()}
        unjudged = {other for others in called.values() for other in others} - self.judged.keys()
        yield from self._judge_across_files([self._assignment.tasks[name] for name in sorted(unjudged)], ways)
        for name, others in called.items():
            self._outcomes[name].fix_first = [other for other in others if self.judged[other].verdict.status in _AMISS]

    def _built_on(self, name: str, loads: Loads) -> list[str]:
        """The exercises that the answer uses, and the earlier functions that its checks do."""
        task, names = self._assignment.tasks[name], list(self._assignment.tasks)
        read = set(task.needs.names) - set(task.spec.names)
        earlier = (self._assignment.tasks[other] for other in names[: names.index(name)])
        checked = [other.id for other in earlier if other.spec.is_callable and other.spec.name in read]
        return list(dict.fromkeys([*loads.work.called_exercises(name), *checked]))

    def _judge_across_files(self, tasks: list[Task], ways: Sequence[Way]) -> Iterator[None]:
        """An exercise that the main file does not attempt is taken from the first other file that does."""
        for task in (task for task in tasks if task.id in self._withheld):
            self._keep(task.id, unchecked_verdict(), self._main)
        tasks = [task for task in tasks if task.id not in self._withheld]
        homes = {
            task.id: next((each for each in self._others if each.work.is_meant_for(task)), self._main) for task in tasks
        }
        homes |= {task.id: self._main for task in tasks if self._others and self._main.work.is_meant_for(task)}
        for home in dict.fromkeys(homes.values()):
            for name, verdict in judge([task for task in tasks if homes[task.id] is home], self._exams, home, ways):
                self._keep(name, verdict, home)
                yield
        for loads in self._others:
            missing = [task for task in tasks if self._lacks_an_answer(task)]
            for name, verdict in judge(
                [t for t in missing if t.id in loads.work.attempted()], self._exams, loads, ways
            ):
                if verdict.status != "missing":
                    self._keep(name, verdict, loads)
                    yield

    def _lacks_an_answer(self, task: Task) -> bool:
        """A loop's variable, or a library's function from a star import, can have an exercise's name by chance."""
        verdict, loads = self.judged[task.id]
        if verdict.status not in WENT_WRONG or not verdict.run or not verdict.run.definition:
            return verdict.status == "missing"
        is_data = bool(task.spec.parameters) and not verdict.run.definition.is_callable
        return is_data or (not verdict.run.definition.frame and task.id not in loads.work.attempted())

    def _keep(self, name: str, verdict: Verdict, loads: Loads) -> None:
        self.judged[name] = Judged(verdict, loads)
        self._outcomes[name] = outcome = outcomes.outcome_of(self._assignment.tasks[name], verdict, loads.work)
        if verdict.status == "passed" and (held_back := self._exams(name).bank.held_back):
            outcome.notes.append(f"Marking also tries {plural(held_back, 'case')} that this copy does not hold.")

    def _compare_with(self, rival: Loads, tasks: list[Task], ways: Sequence[Way] | None) -> None:
        """Lists for a person each exercise on which a rival file gets another mark. Without `ways`, it is not run."""
        attempted, file = rival.work.attempted(), rival.work.name
        contested = [
            task
            for task in tasks
            if task.id in attempted and self.judged[task.id].loads is not rival
            if rival.work.is_meant_for(task) or not self.judged[task.id].loads.work.is_meant_for(task)
            if self._outcomes[task.id].status not in ("unchecked", "fault") and not self._outcomes[task.id].review
        ]
        if not ways:
            for task in contested:
                self._outcomes[task.id].review = f"{file} also attempts it, and there were too many files to grade all."
            return
        for name, verdict in judge(contested, self._exams, rival, ways):
            outcome, graded = self._outcomes[name], self.judged[name].loads.work.name
            is_same = (verdict.score, verdict.answer) == (outcome.score, outcome.answer)
            if not is_same and verdict.status not in ("missing", "fault"):
                other = "has another answer" if verdict.score is None else f"would get {number(verdict.score)}"
                outcome.review = f"It was taken from {graded}, but {file} {other}."
                outcome.notes.append(f"{outcome.review} Hand in only one version.")

    def add_feedback(self, tasks: list[Task], own_files: Mapping[str, Path] | None, problems: list[str]) -> None:
        """Adds hints, and pictures unless `own_files` is None. They share a budget, and the marks stand without them."""
        budget = Budget()
        if own_files is not None and any(task.spec.pictures or task.spec.failure_picture for task in tasks):
            self._add_pictures(tasks, own_files, problems, budget.share())
        for task in (task for task in tasks if self.judged[task.id].verdict.status in _AMISS):
            outcome = self._outcomes[task.id]
            try:
                found = feedback_on(task, self.judged[task.id], self._exams, budget, outcome.fix_first)
                outcome.diagnosis, outcome.trace = found
            except Exception as error:
                outcome.notes.append(f"The search for a cause was given up ({type(error).__name__}).")
            if outcome.diagnosis and outcome.diagnosis.cause == MISPLACED:
                outcome.review = "Its answer seems to stand where it is not read."

    def _add_pictures(
        self, tasks: list[Task], own_files: Mapping[str, Path], problems: list[str], budget: Budget
    ) -> None:
        from propgrade.grading.pictures import Gallery, failure_figures

        gallery = Gallery(self.judged, self._exams, budget)
        for task in tasks:
            figures, failure = self._outcomes[task.id].figures, self.judged[task.id].verdict.failure
            if failure and task.spec.failure_picture:
                figures += failure_figures(task, failure, is_withheld(task, self._assignment), problems)
            figures += gallery.figures(task, own_files, problems)

    def outcomes_of(self, tasks: list[Task]) -> list[Outcome]:
        """An exercise without a verdict yet is a fault, so that a result that is saved early shows no false zero."""
        unjudged = fault_verdict("It was not run.")
        return [
            self.judged[task.id].loads.work.language.reworded(self._outcomes[task.id], self._assignment)
            if task.id in self._outcomes
            else outcomes.bare_outcome(task, unjudged)
            for task in tasks
        ]

    def _skipped_at_first(self) -> list[Skipped]:
        """Later loads depend on which exercises failed, and that may be secret."""
        return self._main.first.loaded.remarks.skipped if self._main.first else []

    def skipped(self) -> list[Skip]:
        return outcomes.listed_steps(self._skipped_at_first(), self._found.main)

    def notes(self) -> list[str]:
        main = self._found.main
        taken = [
            f"{name} is not attempted in {main.name}, so it was taken from {loads.work.name}."
            for name, (_, loads) in self.judged.items()
            if loads is not self._main and not self._assignment.tasks[name].spec.own_file
            if not loads.work.name.endswith(self._assignment.supplies.starter)
        ]
        return [*self._found.notes, *main.notes, *outcomes.syntax_errors(self._skipped_at_first(), main), *taken]
