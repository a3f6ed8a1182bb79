"""The types of a random WGSL program. Floats are only copied and converted, which is exact."""

from collections.abc import Callable
from dataclasses import dataclass

from program import Writer


@dataclass(frozen=True)
class Type:
    name: str
    element: "Type | None" = None  # Of a vector, a matrix or an array.
    count: int = 0
    members: tuple["Type", ...] = ()  # Named m0, m1 and so on.

    def __str__(self) -> str:
        return self.name

    @property
    def is_vector(self) -> bool:
        return self.name.startswith("vec")

    @property
    def parts(self) -> tuple["Type", ...]:
        return (self.element,) * self.count if self.element else self.members

    def literal(self, out: Writer) -> str:
        arguments = ", ".join(part.literal(out) for part in self.parts)
        return f"{self}({arguments or out.pick([0, 1, 2, 31, 32, 77])})"

    def scalar_paths(self) -> list[str]:
        return [(f"[{at}]" if self.element else f".m{at}") + rest
                for at, part in enumerate(self.parts) for rest in part.scalar_paths()] or [""]

    def word_paths(self, index: Callable[[int], str]) -> list[str]:
        """To each kind of u32 that a pointer may point to. `index` gives one below a count."""
        if self.element is not None and not self.is_vector:
            return [f"[{index(self.count)}]{rest}" for rest in self.element.word_paths(index)]
        return [""] * (self == U32) + [f".m{at}{rest}" for at, member in enumerate(self.members)
                                       for rest in member.word_paths(index)]


U32, I32, F32 = Type("u32"), Type("i32"), Type("f32")


def vector_of(scalar: Type, lanes: int) -> Type:
    return scalar if lanes == 1 else Type(f"vec{lanes}<{scalar}>", scalar, lanes)


def declare_record(out: Writer) -> Type:
    """Declares a struct with an awkward layout, of 256 bytes or less."""
    def integers() -> Type:
        return vector_of(out.pick([U32, I32]), out.pick([1, 2, 3, 3, 4]))

    def declare(name: str, members: list[Type]) -> Type:
        out.chance.shuffle(members)
        with out.block(f"struct {name}"):
            for index, member in enumerate(members):
                padding = out.pick(["", "", "@align(16) ", "@size(8) "]) * (member.count == 0)
                out.line(f"{padding * (not member.members)}m{index}: {member},")
        return Type(name, members=tuple(members))

    def array_of(element: Type, count: int) -> Type:
        return Type(f"array<{element}, {count}>", element, count)

    inner = declare("Inner$", [integers(), U32])
    rows, columns = out.pick([2, 2, 3, 3, 4]), out.pick([2, 2, 3])
    matrix = Type(f"mat{columns}x{rows}f", vector_of(F32, rows), columns)
    composites = [array_of(inner, 2), inner, array_of(integers(), out.pick([2, 3])), matrix,
                  array_of(array_of(U32, 2), 2), integers()]
    return declare("Record$", [*out.chance.sample(composites, 2), U32])
