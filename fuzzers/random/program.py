"""What the generators of random programs share.

A program has one entry point, `run`, with three buffers of 32-bit words: `input`, `scratch` and
`output`. One workgroup runs it. Each invocation works on its own slice of every buffer, and writes
two words of output: a hash of all that it computed, and how often a constant expression differed
from its twin at run time.
"""

import contextlib
import random
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

INVOCATIONS = 4
INPUT_WORDS = 16  # For each invocation, as are the next two.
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
    """Indented lines, and the choices that lead to them."""

    def __init__(self, seed: int) -> None:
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
        return "\n".join(self.lines) + "\n"

    def one_in(self, count: int) -> bool:
        return self.chance.randrange(count) == 0

    def pick(self, choices: Sequence[T]) -> T:
        return self.chance.choice(choices)

    def either(self, *makers: Callable[[], T]) -> T:
        return self.pick(makers)()
