"""The messages between the judge and a runner, and how they are framed."""

import os
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

MAX_REPLY_BYTES = 32 << 20
BESIDES_VALUES = 4 << 20
MAX_FILE_BYTES = 8 << 20
MAX_SKIPPED = 2000
MAX_NAMES = 30
MAX_STEPS = 200
MAX_LINES = 500
CALLS_WITH_OUTPUT = 50  # Of one reply.

# The progress page is a small file that the runner writes and the judge reads when a reply is late. It holds
# the running call or step and a flag for a flood of output; tracebacks are dumped after it. Student code can
# write to it, so it may shorten a wait or choose a message, but no limit rests on it.
PAGE_BYTES = 8
NOWHERE = -1  # Any other negative position is ~step, while that step imports a library.

Text = Annotated[str, Meta(max_length=2000)]
Short = Annotated[str, Meta(max_length=200)]
Texts = Annotated[list[Text], Meta(max_length=200)]
Frame = tuple[Text, int]  # A file of the submission, and a line in it.

# What a load may do that the plain run does not:
# quick      leaves out what only shows results, such as plots and code under a main guard;
# forgiving  works round accidents, such as a demo that takes over a function's name;
# hurried    gives slow steps only a moment.
Corner = Literal["quick", "forgiving", "hurried"]

# What an error means in any language. A guard, a missing library and a full disk can stop code that is right.
Meaning = Literal[
    "", "unbound", "no file", "exit", "signature", "unwritten", "syntax", "guard", "library", "disk",
    "endless", "memory", "recursion", "unsendable", "forbidden", "slow",
]  # fmt: skip
NEVER_ENDS: tuple[Meaning, ...] = ("endless", "recursion", "slow", "memory")
ENDS_THE_CALLS: tuple[Meaning, ...] = ("memory", "recursion", "unsendable", "forbidden", "slow")


class Call(NamedTuple):
    seed: int
    arguments: bytes  # An encoded tuple.


class Glimpse(Struct, frozen=True, array_like=True):
    """A value as a reader needs it."""

    text: Short
    kind: Short  # The name of its type.
    shape: Short = ""  # Of an array or a table.


Glimpses = Annotated[dict[Short, Glimpse], Meta(max_length=MAX_NAMES)]


class Raised(Struct):
    kind: Text
    text: Text
    meaning: Meaning = ""
    name: Text = ""  # The name, module or file that is missing, or the ban that was broken.
    frames: Annotated[list[Frame], Meta(max_length=20)] = []  # Innermost last.
    values: Glimpses = {}  # Of the innermost frame's names. Only the first error of a request has them.
    columns: tuple[int, int] | None = None  # Of the expression that raised it.


class Step(Struct, array_like=True):
    """One line that ran in a call that was followed."""

    frame: Frame
    call: int
    event: Literal["call", "line", "return", "raise", "end"] = "line"  # At "end", the call was followed no further.
    changed: Glimpses = {}
    in_place: Texts = []  # Those of the changed names that still stand for the same object.
    value: Glimpse | None = None  # What is returned or raised.
    left_out: int = 0  # The steps before this one that were only counted.


class Preload(Struct, tag=True):
    """Asks for libraries before any student code runs, so that they count against no limit."""

    libraries: list[str]


class Pace(Struct):
    """The time that a load gives to its steps, which are the top-level statements. A runner numbers them."""

    moment: float = 0  # The seconds that the steps share once they are hurried. With 0, they never are.
    hurry_from: int = NOWHERE  # The step at which that begins, if not at the start.
    left_out: dict[int, Literal["slow", "fatal"]] = {}


class Load(Struct, tag=True):
    """Asks a runner to run a submission from top to bottom. It holds no case and no expected value."""

    program: bytes  # In the language's own format.
    corners: frozenset[Corner]
    answers: dict[str, list[str]]  # For each exercise, the names that it asks for.
    bans: list[str]  # Those that hold during the load.
    watched_bans: list[str]  # Those of every exercise that this runner may serve.
    pace: Pace
    checkpoints: dict[str, list[str]] = {}  # The exercises that count as they stand at their check, and what they read.
    until: int = NOWHERE  # The checkpoint at which the load ends.
    root: str = ""  # The copy of the submission's folder.
    address_space: int = 0
    most_address_space: int = 0


# "shell" is a shell line, "main" is code under a main guard, and "plot" failed on a stand-in for a plot.
Why = Literal["failed", "slow", "fatal", "shell", "main", "plot"]


class Skipped(Struct):
    """A step that did not run to its end."""

    step: int
    frame: Frame
    reason: Why
    error: Raised | None = None
    names: Texts = []  # Those that it would have set. "*" stands for any.


SkippedSteps = Annotated[list[Skipped], Meta(max_length=MAX_SKIPPED)]


class Definition(Struct):
    is_blank: bool  # It is still as a starter has it.
    is_callable: bool
    frame: Frame | None = None
    checkpoint: int = NOWHERE  # The step at which it counts, if not at the end.


class Remarks(Struct):
    """What a runner has noticed since its last message."""

    skipped: SkippedSteps = []
    cut: frozenset[Corner] = frozenset()  # The corners that were really cut.
    touched_bans: Texts = []  # What the top-level code used or imported, of the watched bans.
    lacking: Texts = []  # Libraries that are not installed, and from whose stand-ins a value was taken.


class Loaded(Struct):
    definitions: Annotated[dict[Text, Definition], Meta(max_length=10_000)]  # By the exercise.
    remarks: Remarks
    wrapped_bans: Texts = []  # Those that are watched in a way that code could notice.


class Watch(Struct):
    """The effects of a call that are sent with its value."""

    with_types: bool
    has_dialogue: bool
    stdin: list[int]  # The positions of the inputs that are typed in,
    argv: list[int]  # and of those on the command line.
    program: str  # The first word of that.
    raises: list[str]  # The errors that count as an outcome.


class Target(Struct):
    """What the calls of one exercise go to."""

    exercise: str
    name: str
    script: str  # A file to run for each call, in place of a function.
    takes_inputs: bool
    methods: list[tuple[str, list[int]]]  # For a class: each method, with the inputs that it takes.
    bans: list[str]
    driver: bytes  # In the language's own format, as an edit is. Empty if there is none.
    is_random: bool
    watch: Watch | None
    most_bytes: int  # For one value.


class Calls(Struct, tag=True):
    calls: bytes  # An encoded list of Call.
    target: Target | None = None  # None keeps the last one, with its edit and its address space.
    edit: bytes = b""  # A change to the loaded code, which lasts until the next target.
    address_space: int = 0
    patience: float = 0  # CPU seconds after which the runner itself gives up, which spares it being replaced.
    follow: bool = False  # Asks for the steps of the first call, and the lines that each call runs.


class Conversation(Struct):
    """How one about objects begins. It forgets the objects of the last one."""

    room: int  # The bytes for one message.
    shares_randomness: bool


class Say(Struct, tag=True):
    """One message of a conversation about objects. The other fields are those of Calls."""

    message: bytes
    conversation: Conversation | None = None
    target: Target | None = None
    edit: bytes = b""
    address_space: int = 0
    patience: float = 0


class Said(Struct):
    message: bytes
    remarks: Remarks | None = None


class Reply(Struct):
    values: Annotated[list[bytes | Raised], Meta(max_length=1_000_000)]
    remarks: Remarks | None = None
    printed: Annotated[dict[int, Text], Meta(max_length=CALLS_WITH_OUTPUT)] = {}
    changed_arguments: Annotated[list[int], Meta(max_length=100)] = []
    flooded: bool = False
    slowest: float = 0
    seconds: float = 0
    steps: Annotated[list[Step], Meta(max_length=MAX_STEPS + 1)] = []
    lines: Annotated[list[Annotated[list[Frame], Meta(max_length=MAX_LINES)]], Meta(max_length=1000)] = []

    @property
    def last_error(self) -> Raised | None:
        """The error that ended the calls, if one did."""
        last = self.values[-1] if self.values else None
        return last if isinstance(last, Raised) and last.meaning in ENDS_THE_CALLS else None


class Setup(Struct):
    """The first message to a fork server, or to a runner that was spawned."""

    scratch: str
    private: list[str]
    guards_off: list[str]
    readable: list[str] = []  # The folders of the language.
    page: str = ""  # The progress page of a runner that is not forked.


def room_for_values(most_bytes: int) -> int:
    """The bytes that one group of calls may return in all, if one call may return `most_bytes`."""
    return max(MAX_REPLY_BYTES - BESIDES_VALUES, most_bytes)


def too_much(most_bytes: int) -> str:
    return f"values that are too large to check (over {room_for_values(most_bytes) >> 20} MB in all)"


def frame(data: bytes) -> bytes:
    return len(data).to_bytes(4, "big") + data


def write_message(descriptor: int, data: bytes) -> None:
    view = memoryview(frame(data))
    while view:
        view = view[os.write(descriptor, view) :]


def read_message(descriptor: int, limit: int = 1 << 31) -> bytes:
    """Raises EOFError if the other end closes, and ValueError for a message past the limit."""
    size = int.from_bytes(_read_exactly(descriptor, 4), "big")
    if size > limit:
        raise ValueError("the message is too long")
    return _read_exactly(descriptor, size)


def _read_exactly(descriptor: int, size: int) -> bytes:
    chunks = []
    while size:
        chunks.append(os.read(descriptor, min(size, 1 << 20)))
        if not chunks[-1]:
            raise EOFError
        size -= len(chunks[-1])
    return b"".join(chunks)
