"""The types of a random WGSL program. Floats hold only small whole numbers, so they are exact."""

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

    def scalar_paths(self) -> list[tuple[str, "Type"]]:
        parts = [(f".m{index}", member) for index, member in enumerate(self.members)]
        if self.element is not None:
            parts = [(f"[{index}]", self.element) for index in range(self.count)]
        if not parts:
            return [("", self)]
        return [(step + rest, leaf) for step, part in parts for rest, leaf in part.scalar_paths()]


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

    inner = declare("Inner", [integers(), out.pick([U32, I32])])
    rows, columns, element = out.pick([2, 3, 4]), out.pick([2, 3]), integers()
    return declare("Record", [Type("array<Inner, 2>", inner, 2), integers(), U32,
                              Type(f"array<{element}, 3>", element, 3),
                              Type(f"mat{columns}x{rows}f", vector_of(F32, rows), columns)])
