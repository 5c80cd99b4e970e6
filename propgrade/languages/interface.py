"""What the judge, the diagnosers and the commands ask of a language."""

import enum
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from propgrade.course.schema import Assignment, Exercise, Task
from propgrade.result import Diagnosis, Outcome, Place
from propgrade.sandbox import Runtime
from propgrade.sandbox.protocol import Corner, Frame, Meaning, Raised, Skipped, Step, Target
from propgrade.submission.upload import Upload


class Libraries(NamedTuple):
    """Those that a runner should import before its limits start."""

    trusted: list[str]  # A fork server may import these once for all.
    others: list[str]


class BrokenRuleOnCode(NamedTuple):
    problem: str  # Completes "The answer ...".
    place: Place | None
    review: str = ""  # Why a person should check it.


class Shown(NamedTuple):
    """An answer for a person to mark."""

    text: str
    images: list[str]  # As data addresses.
    is_located: bool = True


class Rank(enum.IntEnum):
    """How readily an edit is believed. The later ones more often only make up for a fault that lies elsewhere."""

    SLIP, GUARD, REPLACEMENT, OMISSION, GUESS = range(5)


class Fault(NamedTuple):
    """A kind of fault that an edit can prove."""

    rank: Rank
    heading: str
    words: str


class Edit(NamedTuple):
    """One small change to loaded code, which is compiled only when it is tried."""

    rank: Rank
    place: Place | None  # None for a case that the code lacks.
    statement: Place
    must_run: bool  # Whether it can matter only to a call that runs its statement.
    heading: str
    words: Callable[[], str]  # What is wrong there, if this mends it. They do not give the change.
    change: Any


class Listing(NamedTuple):
    code: list[Place]  # Whole functions, with their indentation.
    positions: dict[Frame, int]  # In the code.


class OtherType(NamedTuple):
    found: str
    wanted: str


class OnePart(NamedTuple):
    at: int


class SameForAll(NamedTuple):
    ran: Collection[Frame]  # In any of the calls.


# What is wrong with a result. A "new" one should have been left in an argument. A "special case" is wrong
# only for inputs of one kind.
Sign = OtherType | OnePart | SameForAll | Literal["not finite", "order", "new", "special case"]


class Mutation(NamedTuple):
    function: str
    line: int
    before: str
    after: str
    compiled: bytes


class Work(Protocol):
    """One file that could be graded, amid the other files of its submission.

    What is read from the code never decides what runs. It serves the choice of a file, the rules on code,
    the hints, and the choice of how long to wait. Where a method takes a `name`, that is an exercise's id.
    """

    name: str
    upload: Upload

    @property
    def language(self) -> "Language": ...

    @property
    def notes(self) -> list[str]: ...

    def attempted(self) -> list[str]:
        """The exercises that the file seems to answer."""

    def is_as_given(self, name: str) -> bool:
        """Whether an answer is still as the assignment's own starter has it."""

    def is_meant_for(self, task: Task) -> bool:
        """Whether an exercise has a file of its own, and this is it."""

    def may_define(self, name: str) -> bool:
        """Whether code that a load left out might hold an answer."""

    def program(self, task: Task, supplied: list[str]) -> bytes:
        """For a load whose first exercise is this one. `supplied` are the places of the course's files."""

    def shown_answer(self, task: Task) -> Shown | None:
        """None unless it is to be read from the cells of a notebook."""

    def libraries(self, corners: Collection[Corner], bans: Collection[str]) -> Libraries: ...

    def target(self, task: Task) -> Target: ...

    def place(self, frame: Frame) -> Place | None:
        """None for a frame that is not the student's, since a runner can name any."""

    def frames_in(self, dump: str) -> list[Frame]:
        """Of the stack that a stopped runner left, innermost last."""

    def has_crashed(self, dump: str) -> bool: ...

    def text_at(self, frame: Frame) -> str:
        """The code of the step that starts there."""

    def place_of(self, name: str) -> Place | None: ...

    def is_self_contained(self, name: str) -> bool:
        """Whether an answer rests on nothing but definitions, libraries and constants."""

    def may_need(self, name: str, step: Skipped) -> bool:
        """Whether an answer could have failed for want of a step."""

    def may_alter(self, name: str, step: Skipped) -> bool:
        """Whether a step evidently sets or handles data that an answer reads."""

    def called_exercises(self, name: str) -> list[str]:
        """Those whose functions an answer calls, or whose variables it is computed from."""

    def broken_rule(self, task: Task) -> BrokenRuleOnCode | None: ...

    def may_be_random(self, name: str) -> bool: ...

    def is_placeholder(self, spec: Exercise) -> bool:
        """Whether a function only returns noise, as some templates do."""

    def remarks_on(self, name: str, has_failed: bool) -> list[str]: ...

    def diagnose_absence(self, spec: Exercise) -> Diagnosis | None: ...

    def diagnose_code(self, spec: Exercise) -> Diagnosis | None:
        """For a function that failed: a cause that shows in its code."""

    def hinter(self, name: str) -> "Hinter": ...

    def mutations(self, name: str) -> Iterator[Mutation]:
        """Edits that could break a right function."""


class Hinter(Protocol):
    """What the language can tell about one answer that failed. `steps` are those of the failing call."""

    def diagnose_error(self, raised: Raised, place: Place | None) -> Diagnosis | None:
        """What an error proves about its cause, beyond its own text."""

    def why_it_is_none(self, steps: Sequence[Step]) -> Diagnosis | None: ...

    def why_it_never_ends(self, steps: Sequence[Step], meaning: Meaning) -> Diagnosis | None: ...

    def find_pitfall(self, steps: Sequence[Step]) -> Diagnosis | None:
        """A slip that the language lets pass in silence."""

    def origin(self, sign: Sign, steps: Sequence[Step]) -> Diagnosis | None:
        """The line from which the result has this sign."""

    def unused_parameters(self) -> list[str]: ...

    def listing(self, frames: Collection[Frame]) -> Listing:
        """The code around these lines."""

    def repairs(self, passing_over: Collection[str], steps: Sequence[Step]) -> list[Edit]:
        """Edits that could mend the function or its helpers, apart from the names that are passed over."""

    def compiled(self, chosen: Sequence[Edit]) -> bytes:
        """The edits together, for a runner. Empty if they make no valid code."""

    def only_line(self) -> Place | None:
        """The line of a function that has no other."""


class Language(Protocol):
    name: str

    @property
    def runtime(self) -> Runtime:
        """Raises SandboxFault if the language is not installed."""

    def read(self, upload: Upload, assignment: Assignment) -> tuple[Sequence[Work], list[str]]:
        """Each file that could be graded or that the work writes, and notes on unreadable ones. Raises Refused."""

    def defined_names(self, upload: Upload, wanted: Collection[str]) -> Mapping[str, Collection[str]]:
        """Which of these names each file defines, if only as a stub. Raises Refused and Unreadable."""

    def absent_packages(self, assignment: Assignment) -> list[str]:
        """Those that the assignment offers and this machine lacks, by the names that code uses."""

    def starter(self, assignment: Assignment) -> str: ...

    def statement_html(self, assignment: Assignment, name: str) -> str: ...

    def show_signature(self, spec: Exercise) -> str: ...

    def show_values(self, values: Mapping[str, Any]) -> str:
        """Code that gives these names their values."""

    def show_call(self, spec: Exercise, arguments: Mapping[str, Any]) -> str:
        """Code that can be pasted to repeat a call."""

    def show_result(self, spec: Exercise, value: Any) -> str: ...

    def reworded(self, outcome: Outcome, assignment: Assignment) -> Outcome:
        """With its messages in the words of the language. The mark stays as it is."""
