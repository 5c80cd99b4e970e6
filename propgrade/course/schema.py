"""The typed schema of a course's YAML files, and the compiled form of an assignment."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from propgrade.values.limits import MOST_BYTES, USUAL_BYTES

Points = Annotated[float, Meta(ge=0, le=1e6)]
Positive = Annotated[float, Meta(gt=0, le=1e6)]
Visibility = Literal["visible", "hidden", "after_due_date", "after_published"]
Kind = Literal["function", "class", "variable", "question", "program", "tests", "quiz", "written", "plot"]
Construct = Literal["recursion", "loop", "for", "while", "comprehension", "generator", "lambda", "if", "try", "global"]
FILE_NAME = r"^\w[\w .-]*$"
CONSTRUCTS: tuple[str, ...] = get_args(Construct)
MATCHES_REFERENCE = "matches_reference"
# Large values are copied on their way, and any function of them makes a few more copies.
MEGABYTES_IN_A_SECOND, COPIES = 10, 8


def listed(names: str | list[str]) -> list[str]:
    return [names] if isinstance(names, str) else names


class Spec(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class Family(Spec):
    """An announced family of inputs that carries part of an exercise's points."""

    title: str
    points: Points


class Limits(Spec):
    """CPU seconds for one call and for the whole exercise, and megabytes of memory."""

    call: Positive = 3
    total: Positive = 30
    memory: Annotated[int, Meta(ge=64)] = 512


class Question(Spec):
    text: str
    options: dict[str, str]


class ExerciseInR(Spec):
    """What differs for a student who answers in R."""

    positions: list[str] = []
    items: dict[str, str] = {}
    signature: list[str] | None = None
    call: str = ""
    wording: dict[str, str] = {}


class AssignmentInR(Spec):
    """What an assignment that accepts R says about it."""

    packages: list[Annotated[str, Meta(pattern=r"^[A-Za-z][A-Za-z0-9.]*$")]] = []
    forbid: dict[str, list[str]] = {}
    wording: dict[str, str] = {}


class Exercise(Spec, kw_only=True):
    """One entry of a topic's file."""

    id: str
    title: str = ""
    statement: str = ""
    kind: Kind = "function"
    defines: str | list[str] | None = None
    file: Annotated[str, Meta(pattern=FILE_NAME)] | None = None
    points: Points = 1
    optional: bool = False
    advanced: bool = False
    inputs: dict[str, str] = {}
    stdin: list[str] = []
    argv: list[str] = []
    prints: bool | Literal["exact"] = False
    sizes: dict[str, tuple[int, int]] = {}
    returns: str | dict[str, str] = "any"
    may_return_none: bool = False
    raises: str | list[str] = []
    finite: bool = True
    exact_type: bool = False
    arguments: Literal["any", "unchanged", "in_place"] = "any"
    checks: list[str] = []
    compare: Literal["values", "direction", "plane"] = "values"
    tolerance: Annotated[float, Meta(ge=0, lt=1)] | None = None
    scale: Annotated[float, Meta(ge=0)] | None = None
    row_order: bool | list[str] | None = None
    columns: list[str] = []
    column_order: bool = False
    index: bool = True
    cases: Annotated[int, Meta(ge=0, le=100_000)] = 200
    hold_back: Annotated[float, Meta(ge=0, lt=1)] = 0.33
    pinned: list[dict[str, Any]] = []
    families: dict[str, Family] = {}
    methods: dict[str, list[str]] = {}
    driver: str = ""
    signature: list[str] | None = None
    call: str = ""
    data: list[str] = []
    forbid: list[str] = []
    require: list[Construct] = []
    limits: Limits | None = None
    questions: dict[str, Question] = {}
    secret: bool = False
    visibility: Visibility | None = None
    failure_picture: str = ""
    pictures: list[str] = []
    r: ExerciseInR = field(default_factory=ExerciseInR)

    @property
    def names(self) -> list[str]:
        """Those that the student must define."""
        if self.defines is None:
            return [] if self.kind == "question" else [self.id]
        return listed(self.defines)

    @property
    def name(self) -> str:
        """What the answer is called, in the student's code and in the reference."""
        return self.id if self.kind == "question" and len(self.names) != 1 else self.names[0]

    @property
    def own_file(self) -> str:
        """Empty unless it is answered in a script of its own."""
        name = self.file or (self.name if self.kind == "program" else f"test_{self.name}" * (self.kind == "tests"))
        return name and f"{name.removesuffix('.py')}.py"

    @property
    def passed_inputs(self) -> list[str]:
        """The inputs that are neither typed in nor given on the command line."""
        return [name for name in self.inputs if name not in self.stdin and name not in self.argv]

    @property
    def parameters(self) -> list[str]:
        """The parameters of the function that the student writes."""
        return self.passed_inputs if self.signature is None else self.signature

    @property
    def method_calls(self) -> list[tuple[str, list[int]]]:
        """Each method of a class, with the positions of the inputs that it takes."""
        return [(method, list(map(self.passed_inputs.index, names))) for method, names in self.methods.items()]

    @property
    def is_code(self) -> bool:
        return self.kind != "quiz" and not self.is_manual

    @property
    def is_manual(self) -> bool:
        return self.kind in ("written", "plot")

    @property
    def is_callable(self) -> bool:
        return self.kind in ("function", "class", "program")

    @property
    def is_data(self) -> bool:
        """Whether the answer is what the top-level code leaves behind."""
        return self.kind in ("variable", "question")

    @property
    def has_dialogue(self) -> bool:
        return bool(self.prints or self.stdin or self.argv)

    @property
    def is_watched(self) -> bool:
        """Whether more of a call is checked than the value that it returns."""
        return self.exact_type or self.arguments != "any" or self.has_dialogue or bool(self.raises)

    @property
    def answer_is_secret(self) -> bool:
        """Whether a stored output would give the answer away."""
        return self.secret or self.kind == "quiz" or bool(self.is_callable and self.checks and not self.inputs)


class BestOf(Spec):
    """Only the best `count` scores among `exercises` enter the total."""

    count: Annotated[int, Meta(ge=1)]
    exercises: list[str]


class Pick(Spec):
    """An exercise of the built-in course, written as assignment/exercise."""

    exercise: str
    points: Points | None = None
    optional: bool | None = None


class AssignmentFile(Spec):
    """The file assignment.yaml."""

    title: str = ""
    introduction: str = ""
    topics: list[str] = []
    include: list[Pick] = []
    cap: Positive | None = None
    best_of: list[BestOf] = []
    packages: list[str] | None = None
    languages: Annotated[list[Literal["python", "r"]], Meta(min_length=1)] = field(default_factory=lambda: ["python"])
    r: AssignmentInR = field(default_factory=AssignmentInR)
    file: Annotated[str, Meta(pattern=FILE_NAME)] = "solution"
    load_seconds: Positive = 60
    starter: str | list[str] = []
    supplied: str | list[str] = []
    provides: str | list[str] = []
    seed: Annotated[int, Meta(ge=0, lt=1 << 32)] | None = None


class Key(Spec):
    """The right option of a question (or several that must all be chosen), and why each other is wrong."""

    answer: str | list[str]
    reasons: dict[str, str] = {}

    @property
    def right(self) -> list[str]:
        return listed(self.answer)


class Equivalent(Spec):
    """A mutant that passes because it is a right answer too."""

    function: str
    becomes: str | list[str]
    reason: str


class Answers(Spec):
    """What reference/<assignment>/<topic>.yaml holds for one exercise."""

    keys: dict[str, Key] = {}
    rubric: list[str] = []
    pinned: list[dict[str, Any]] = []  # Fixed cases that no handout holds.
    equivalent: list[Equivalent] = []
    still_right: dict[str, str] = {}  # Disturbances that leave a right answer, as `verify` names them, with the reason.


class Needs(Struct, frozen=True):
    """What it takes to carry an exercise's values to a runner and back. Its bank knows this."""

    input_libraries: tuple[str, ...] = ()  # The modules whose objects are among its inputs,
    libraries: tuple[str, ...] = ()  # and those that its checks need too.
    inputs: int = 0  # The bytes of the largest group of calls,
    outputs: int = 0  # and of what the reference returns to one.
    names: tuple[str, ...] = ()  # The student's names that its tests read.
    live: tuple[str, ...] = ()  # The properties that work through handles, as tests do.
    is_called: bool = True  # Whether any check is left that needs one plain call on each case.

    @property
    def is_large(self) -> bool:
        return self.inputs + self.outputs >= USUAL_BYTES


class Supplies(Struct, frozen=True):
    """What an assignment gives to all code alike. Paths start at the assignment's folder."""

    files: tuple[str, ...] = ()
    classes: dict[str, str] = {}  # From each class that these define to its module.
    names: tuple[str, ...] = ()  # Dotted. Their last parts can be used without an import.
    starter: tuple[str, ...] = ()
    seed: int = 0

    @property
    def modules(self) -> set[str]:
        """The top-level modules and packages."""
        return {file.partition("/")[0].removesuffix(".py") for file in self.files if file.endswith(".py")}


class Task(Struct, kw_only=True):
    """An exercise with all that was worked out when its course was read."""

    spec: Exercise
    root: str  # The course that holds its files: another one for a picked exercise.
    folder: str
    topic: str
    origin: str  # File and line, for errors.
    statement_html: str = ""
    digest: str = ""  # Of the files of its assignment.
    banned_methods: dict[str, str] = {}  # From the name of a forbidden method to its entry in `forbid`.
    siblings: dict[str, Task] = {}  # For a picked exercise: those of its own assignment, for its properties.
    needs: Needs = Needs()
    supplies: Supplies = Supplies()
    topic_ids: tuple[str, ...] = ()
    has_tests: bool = False
    has_hidden_tests: bool = False
    examples_in: str = ""  # The file of the starter whose doctests are its public tests.

    @property
    def id(self) -> str:
        return self.spec.id

    @property
    def most_returned_bytes(self) -> int:
        """For one value. An answer may hold as float64 what the reference holds as bytes."""
        echoed = self.needs.inputs if self.spec.is_watched else 0
        return min(3 * MOST_BYTES, max(USUAL_BYTES, 8 * (self.needs.outputs + echoed)))

    @property
    def limits(self) -> Limits:
        """Those of the exercise, with time and memory on top for large values."""
        own, megabytes = self.spec.limits or Limits(), (self.needs.inputs + self.needs.outputs) >> 20
        if not self.needs.is_large:
            return own
        seconds = megabytes // MEGABYTES_IN_A_SECOND
        return Limits(call=own.call + seconds, total=own.total + 10 * seconds, memory=own.memory + COPIES * megabytes)

    @property
    def bans(self) -> list[str]:
        """Those that a runner enforces. A ban on a method or a construct is read from the code."""
        read = (*self.banned_methods.values(), *CONSTRUCTS)
        return [ban.removeprefix("import ") for ban in self.spec.forbid if ban not in read]

    @property
    def called_spec(self) -> Exercise:
        """Where only handles are used, a case has no plain result that could have a form."""
        if self.needs.is_called:
            return self.spec
        return replace(self.spec, returns="any", may_return_none=True, arguments="any")

    @property
    def has_checkpoint(self) -> bool:
        """Whether its names count as they stand at the cell that checks it, where a submission has one."""
        return self.has_tests or self.spec.kind == "variable"

    @property
    def hides_its_answer(self) -> bool:
        """Whether a handout can make only part of the checks, and even a mark could give the answer away."""
        is_compared = self.spec.kind == "variable" and MATCHES_REFERENCE in self.spec.checks
        return is_compared or (self.has_hidden_tests and not self.spec.inputs)

    def path(self, tree: str, suffix: str = ".py") -> Path:
        return Path(self.root, tree, self.folder, self.topic + suffix)

    def tests_path(self, tree: str) -> Path:
        return Path(self.root, tree, self.folder, f"test_{self.topic}.py")

    @property
    def home(self) -> Path:
        return Path(self.root, "exercises", self.folder)

    @property
    def file_names(self) -> list[str]:
        """Of all that its code finds in the working folder."""
        return [*self.supplies.files, *self.spec.data]

    def data_files(self) -> dict[str, bytes]:
        return {name: (self.home / name).read_bytes() for name in self.file_names}


class Assignment(Struct, kw_only=True):
    id: str
    root: str
    spec: AssignmentFile
    tasks: dict[str, Task]
    own_digest: str = ""  # Of this assignment's files.
    digest: str = ""  # Also of the exercises that it picks.
    versions: dict[str, str] = {}  # Of Python and of the listed packages that are installed.
    modules: list[str] | None = None  # What the listed packages let students import; None for anything.
    absent_modules: list[str] = []  # Those of them that are not installed.
    unmet: list[str] = []  # Listed packages that are absent, or whose version breaks a pin.
    supplies: Supplies = Supplies()

    @property
    def title(self) -> str:
        return self.spec.title or self.id

    @property
    def file_stem(self) -> str:
        """The name of the file that students are asked for, without an extension."""
        return Path(self.spec.file).stem

    @property
    def names(self) -> list[str]:
        """All that students must define."""
        return list(dict.fromkeys(name for task in self.tasks.values() for name in task.spec.names))

    def data_files(self) -> dict[str, bytes]:
        paths = {name: task.home / name for task in self.tasks.values() for name in task.file_names}
        return {name: path.read_bytes() for name, path in paths.items()}

    def starter_files(self, suffix: str = "") -> dict[str, bytes]:
        names = (name for name in self.supplies.starter if name.endswith(suffix))
        return {name: Path(self.root, "exercises", self.id, name).read_bytes() for name in names}
