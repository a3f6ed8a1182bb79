"""What the generators of random programs share.

Compilers and drivers take longer to start than to compile one program, so a source file holds a
batch of them. Its entry point, `run`, calls each in turn. Each program has its own slice of the
buffer `uniforms`, and each of its invocations has a slice of `input`, `scratch` and `output`. The
output is a hash of all that it computed, and how often a constant expression differed from its twin
at run time. A program depends on its seed alone, and so gives the same results in any batch.
"""

import abc
import contextlib
import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

WORKGROUPS = 8
WORKGROUP_SIZE = 4
INVOCATIONS = WORKGROUPS * WORKGROUP_SIZE
UNIFORM_WORDS = 64  # This and the next three are the sizes of one slice.
INPUT_WORDS = 16
SCRATCH_WORDS = 64
OUTPUT_WORDS = 2


def edgy_number(chance: random.Random, bits: int) -> int:
    """An unsigned number that is often small, or beside a power of two."""
    kind = chance.randrange(4)
    if kind == 0:
        return chance.randrange(9)
    if kind == 1:
        power = chance.choice([7, 8, 15, 16, 31, 32, 63, 64, bits - 1, bits])
        return ((1 << power) + chance.choice([-1, 0, 1])) % (1 << bits)
    return chance.getrandbits(bits)


class Writer:
    """Indented lines, and the choices that lead to them. A `$` in a name stands for the seed."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.chance = random.Random(seed)
        self.lines: list[str] = []
        self.depth = 0

    def line(self, text: str) -> None:
        self.lines.append("  " * self.depth + text)

    @contextlib.contextmanager
    def block(self, opening: str, closing: str = "}") -> Iterator[None]:
        self.line(opening + " {")
        self.depth += 1
        yield
        self.depth -= 1
        self.line(closing)

    def text(self) -> str:
        return "\n".join(self.lines).replace("$", f"_{self.seed}") + "\n"

    def mentions(self, name: str, since: int) -> bool:
        """Whether a name appears from that line on."""
        return any(re.search(rf"\b{name}\b", line) for line in self.lines[since:])

    def one_in(self, count: int) -> bool:
        return self.chance.randrange(count) == 0

    def pick(self, choices: Sequence[T]) -> T:
        return self.chance.choice(choices)

    def either(self, *makers: Callable[[], T]) -> T:
        return self.pick(makers)()

    def some_of(self, choices: Sequence[T]) -> list[T]:
        """Choices with other odds, some of them none, so that a small program has a theme."""
        return self.chance.choices(choices, k=len(choices))


class Statements(abc.ABC):
    """Spends a budget on the statements of one function. Each language spells them."""

    def __init__(self, out: Writer, callee: str | None) -> None:
        self.out = out
        self.callee = callee  # Cleared after one call, since drivers inline every call.
        self.simple_statements: list[Callable[[], str]] = []
        self.budget = 0  # What is left to write: a statement costs 2, and a construct 1.

    def spend(self, budget: int) -> None:
        self.budget = budget
        while self.budget > 0 or self.callee:
            self.statement(3)

    def statement(self, depth: int) -> None:
        if depth > 0 and self.budget > 0 and self.out.one_in(2):
            self.budget -= 1
            self.out.pick([self.branch, self.loop, self.loop, self.switch])(depth - 1)
        elif self.callee and self.out.one_in(3):
            callee, self.callee = self.callee, None
            self.out.line(self.call(callee))
        else:
            self.budget -= 2
            self.out.line(self.out.either(*self.simple_statements))

    @abc.abstractmethod
    def write(self, name: str, budget: int) -> None: ...
    @abc.abstractmethod
    def call(self, callee: str) -> str: ...
    @abc.abstractmethod
    def branch(self, depth: int) -> None: ...
    @abc.abstractmethod
    def loop(self, depth: int) -> None: ...
    @abc.abstractmethod
    def switch(self, depth: int) -> None: ...


def write_functions(out: Writer, function_calling: Callable[[str | None], Statements]) -> None:
    """`outer$`, and at times an `inner$` for it to call."""
    if out.one_in(3):
        function_calling(None).write("inner$", budget=4)
        function_calling("inner$").write("outer$", budget=7)
    else:
        function_calling(None).write("outer$", budget=12)
