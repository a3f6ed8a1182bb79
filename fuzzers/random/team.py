"""Random programs in which a workgroup shares memory, through barriers and atomics.

A program is made of phases, each of which ends in a barrier. For one phase, a board is only read,
or has one owner for each cell, or takes one kind of atomic update whose order cannot show. So there
is no race, whatever the order of the phases. `pace` and `fuel` are the same across the workgroup,
and choose that order. `hash` and `turn` are an invocation's own, and steer only within a phase.
"""

import abc
from collections.abc import Callable
from dataclasses import dataclass

from program import WORKGROUP_SIZE, Statements, Writer

CELLS = 2 * WORKGROUP_SIZE
UPDATES = ["add", "sub", "min", "max", "and", "or", "xor"]

Step = Callable[[], str]


@dataclass(frozen=True)
class Board:
    """CELLS values that a workgroup shares."""
    spelling: str  # The expression for a cell, with `@` for its index.
    type: str
    is_local: bool
    is_atomic: bool = False

    def cell(self, index: str) -> str:
        return self.spelling.replace("@", f"({index})")


class Team(Statements):
    """Writes what both languages spell alike."""

    def __init__(self, out: Writer, boards: list[Board], callee: str | None) -> None:
        super().__init__(out, callee)
        self.boards = boards
        self.simple_statements = [self.phase, self.phase, self.exit] + out.some_of([
            self.phase, self.stale_value, self.change_pace, self.tickets])
        self.exits = ["return hash;"]

    def test(self, word: str) -> str:
        return f"(({word} & {1 << self.out.chance.randrange(12)}) != 0)"

    def any_cell(self) -> str:
        return self.out.pick([f"hash % {CELLS}", f"(me + 1) % {CELLS}", f"{CELLS - 1} - me",
                              str(self.out.chance.randrange(CELLS))])

    def value(self) -> str:
        return self.out.pick(["hash", "hash >> 5", "hash % 3", "me + pace", "~hash"])

    def steps_on(self, board: Board) -> list[Step]:
        """What may be done to a board in one phase."""
        out = self.out
        shift, update = out.chance.randrange(WORKGROUP_SIZE), out.pick(UPDATES)

        def own_cell() -> str:
            half = out.pick(["0", "1", "hash % 2"])
            return f"(me + {shift}) % {WORKGROUP_SIZE} + {WORKGROUP_SIZE} * ({half})"

        def stir(value: str) -> str:
            return self.stir(board, value)
        reading: list[Step] = [lambda: stir(self.load(board, self.any_cell()))]
        owning: list[Step] = [lambda: stir(self.load(board, own_cell())),
                              lambda: self.store(board, own_cell(), self.value()),
                              lambda: stir(self.exchange(board, own_cell(), self.value()))]
        if not board.is_atomic:
            return out.pick([reading, owning, owning])
        owning.append(lambda: stir(self.update(board, out.pick(UPDATES), own_cell(), self.value())))
        updating: list[Step] = [
            lambda: f"{self.update(board, update, self.any_cell(), self.value())};"]
        return out.pick([reading, owning, updating])

    def diverge(self, steps: list[Step]) -> None:
        """Some steps, which not every invocation need take."""
        out = self.out

        def some() -> str:
            return " ".join(out.either(*steps) for _ in range(out.pick([1, 2])))
        out.line(out.either(
            some, some,
            lambda: f"if {self.test('hash')} {{ {some()} }} else {{ {some()} }}",
            lambda: f"if (me == pace % {WORKGROUP_SIZE}) {{ {some()} }}",
            lambda: f"for (turn = hash % 3; turn < 3; turn++) {{ {some()} "
                    f"if {self.test('hash')} {{ {out.pick(self.ways_out())} }} {some()} }}"))

    def phase(self) -> str:
        boards = self.out.chance.sample(self.boards, 2)
        steps = [step for board in boards for step in self.steps_on(board)]
        for _ in range(2):
            self.diverge(steps)
        return self.barrier(boards)

    def stale_value(self) -> str:
        """A value that is used only after another invocation has overwritten its cell."""
        board = self.out.pick(self.boards)
        old, barrier = self.constant("old", self.load(board, "me ^ 1")), self.barrier([board])
        return (f"{{ {old} {barrier} {self.store(board, 'me', self.value())} {barrier} "
                f"{self.stir(board, 'old')} }}")

    def tickets(self) -> str:
        """Which ticket an invocation draws may differ, but not which ones are drawn."""
        board = self.out.pick([board for board in self.boards if board.is_atomic])
        ticket = self.update(board, "add", "0", "3")
        return f"{self.update(board, 'xor', '1', ticket)}; {self.barrier([board])}"

    def exit(self) -> str:
        return f"if ({self.test('pace')} && fuel > 0) {{ fuel--; {self.out.pick(self.exits)} }}"

    def body(self, opening: str, depth: int, more_exits: list[str]) -> None:
        outer, self.exits = self.exits, self.exits + more_exits
        with self.out.block(opening):
            self.out.line("pace = pace * 69069 + (pace >> 13); fuel--;")
            for _ in range(2):
                if self.budget > 0:
                    self.statement(depth)
        self.exits = outer

    def branch(self, depth: int) -> None:
        self.body(f"if {self.test('pace')}", depth, [])
        if self.out.one_in(2):
            self.body("else", depth, [])

    def loop(self, depth: int) -> None:
        self.body("while (fuel > 0 && pace % 4 != 0)", depth, ["break;", "continue;"])

    def switch(self, depth: int) -> None:
        with self.out.block("switch (pace % 2)"):
            for label in self.out.chance.sample(["case 0:", "default:"], 2):
                self.body(label, depth, ["break;"])

    @abc.abstractmethod
    def ways_out(self) -> list[str]:
        """Of a loop within a phase."""

    @abc.abstractmethod
    def barrier(self, boards: list[Board]) -> str:
        """Ends a phase that touched only those boards."""

    @abc.abstractmethod
    def change_pace(self) -> str:
        """A phase in which all read one cell."""

    @abc.abstractmethod
    def stir(self, board: Board, value: str) -> str: ...
    @abc.abstractmethod
    def constant(self, name: str, value: str) -> str: ...
    @abc.abstractmethod
    def load(self, board: Board, index: str) -> str: ...
    @abc.abstractmethod
    def store(self, board: Board, index: str, value: str) -> str: ...
    @abc.abstractmethod
    def exchange(self, board: Board, index: str, value: str) -> str: ...
    @abc.abstractmethod
    def update(self, board: Board, kind: str, index: str, value: str) -> str: ...
