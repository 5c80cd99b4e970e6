"""A submission that is loaded in a runner, and the calls that are made on it."""

from collections.abc import Callable, Collection

import msgspec

from propgrade.course.schema import Limits, Task
from propgrade.handles.trace import room_for
from propgrade.judge.ways import Way
from propgrade.languages.interface import Work
from propgrade.sandbox import protocol, watchdog
from propgrade.sandbox.protocol import Call, Calls, Conversation, Loaded, Raised, Remarks, Reply, Say, Skipped
from propgrade.sandbox.runner import Runner, Stopped
from propgrade.sandbox.watchdog import Allowance, Watchdog
from propgrade.suite.model import Test

# In a batch, a call that seems to take this long is given up, and made again with its full limit.
PATIENCE_IN_A_BATCH = 0.5


class Session:
    def __init__(
        self,
        runner: Runner,
        work: Work,
        way: Way,
        bans: Collection[str],
        watched: Collection[str],
        loaded: Loaded,
        seconds: float,
    ) -> None:
        self.runner, self.work, self.way, self.loaded, self.seconds = runner, work, way, loaded, seconds
        self._bans, self._watched = set(bans), set(watched)
        self._touched = set(loaded.remarks.touched_bans)
        self.cut: Way = loaded.remarks.cut & way
        self.served: set[object] = set()
        self.ran_code: set[object] = set()  # Those of them that did more than use a library on data.
        self.has_seen_secrets = False
        self.only_for = ""  # The exercise at whose checkpoint the load ended.
        self.last_caller: Caller | None = None

    def suits(self, task: Task) -> bool:
        """Whether the load was what this exercise's bans would have made it."""
        bans, is_usable = set(task.bans), not self.runner.is_spent and self.only_for in ("", task.id)
        return is_usable and bans <= self._watched and not (bans ^ self._bans) & self._touched

    def is_alone(self, task: Task, part: object) -> bool:
        """Whether nothing of another exercise can have had an effect here."""
        if not set(self.loaded.wrapped_bans) <= set(task.bans):
            return False
        if self.has_checkpoint(task) and not self.only_for:  # A copy of its names is exact only while no code runs.
            return part not in self.ran_code
        return self.served <= {part}

    def has_checkpoint(self, task: Task) -> bool:
        definition = self.loaded.definitions.get(task.id)
        return bool(definition and definition.checkpoint != protocol.NOWHERE and task.has_checkpoint)

    def note(self, remarks: Remarks) -> None:
        self.cut |= remarks.cut & self.way
        self._touched.update(remarks.touched_bans)


def allowance(limits: Limits) -> Allowance:
    return Allowance(
        request=limits.call,
        total=limits.total,
        waiting_in_a_request=max(watchdog.WAITING_IN_A_CALL, limits.call),
        waiting_in_all=watchdog.WAITING_IN_ALL,
        memory=limits.memory << 20,
    )


class Caller:
    """Makes the calls of one exercise, within its limits.

    Only the runner knows which call of a batch is running, and it is not trusted. So a whole batch gets the
    time of one call. Code that needs more is called `singly`, where the judge itself times each call.
    """

    def __init__(self, session: Session, task: Task, singly: bool = False, edit: bytes = b"") -> None:
        self.session, self.task, self._singly, self._edit = session, task, singly or task.needs.is_large, edit
        self.allowed = allowance(task.limits)
        self.patience = 0.0
        self.follow = False
        self.skipped: list[Skipped] = []  # In modules that were imported during the calls.
        self.lacking: set[str] = set()
        self.was_batch = False
        self._watchdog = Watchdog(self.allowed)

    @property
    def computed(self) -> float:
        """The seconds so far, roughly."""
        return self._watchdog.computed

    def run(self, calls: bytes, count: int) -> Reply:
        """Makes `count` encoded calls. Raises Stopped."""
        reply = (
            self._run_singly(calls) if self._singly and count > 1 and not self.follow else self._request(calls, count)
        )
        if count > 1 or not self._singly:
            self.session.runner.check_room()
        return reply

    def _request(self, calls: bytes, count: int) -> Reply:
        session, request = self.session, Calls(calls, patience=self.patience, follow=self.follow)
        self._aim(request)
        self.was_batch = count > 1 and not self._edit
        patience = PATIENCE_IN_A_BATCH if self.was_batch else self.allowed.at_one_position
        self._watchdog.allowance = self.allowed._replace(at_one_position=patience)
        reply = session.runner.call(request, count, self.task.most_returned_bytes, self._watchdog)
        self._note(reply.remarks)
        return reply

    def _aim(self, request: Calls | Say) -> None:
        if self.session.last_caller is not self:
            request.target, request.edit = self.session.work.target(self.task), self._edit
            self.session.last_caller = self

    def _note(self, remarks: Remarks | None) -> None:
        if remarks:
            self.session.note(remarks)
            self.skipped = [*self.skipped, *remarks.skipped][: protocol.MAX_SKIPPED]
            self.lacking.update(remarks.lacking)

    def conversation(self, test: Test) -> Callable[[bytes], bytes]:
        """Begins one about objects. The function sends a message and gives the answer, or raises Stopped."""
        room = room_for(test.trace)
        beginnings = [Conversation(room, test.is_random)]
        self.was_batch, self._watchdog.allowance = False, self.allowed

        def exchange(message: bytes) -> bytes:
            request = Say(message, beginnings.pop() if beginnings else None, patience=self.patience)
            self._aim(request)
            said = self.session.runner.say(request, room, self._watchdog)
            self._note(said.remarks)
            return said.message

        return exchange

    def _run_singly(self, calls: bytes) -> Reply:
        whole, room = Reply([]), protocol.room_for_values(self.task.most_returned_bytes)
        for index, call in enumerate(msgspec.msgpack.decode(calls, type=list[Call])):
            try:
                reply = self._request(msgspec.msgpack.encode([call]), 1)
            except Stopped as stop:
                stop.position, stop.earlier = index, whole
                raise
            room -= sum(len(value) for value in reply.values if isinstance(value, bytes))
            too_much = Raised("Unsendable", protocol.too_much(self.task.most_returned_bytes), "unsendable")
            whole.values += reply.values if room >= 0 else [too_much]
            whole.printed |= {index: reply.printed[0]} if 0 in reply.printed else {}
            whole.changed_arguments = whole.changed_arguments or reply.changed_arguments
            whole.flooded |= reply.flooded
            whole.slowest, whole.seconds = max(whole.slowest, reply.slowest), whole.seconds + reply.seconds
            if whole.last_error:
                break
        return whole
