"""The variables and pointers of a random OpenCL C function.

A region is REGION_BYTES of memory in some address space, which is read and written as any type.
"""

from collections.abc import Callable

from opencl_expressions import SCALARS, UINT, VECTORS, Type
from program import Writer

REGION_BYTES = 64
SPACES = ["private", "local", "global"]
Members = list[tuple[str, Type]]


def declare_types(out: Writer) -> Members:
    """Declares Record, Region and Cursor, and gives the paths to a Record's scalars."""
    members: Members = []
    with out.block("typedef struct", "} Inner;"):
        for index in range(2):
            type = out.pick([scalar for scalar in SCALARS if scalar.bits < 64])
            out.line(f"{type} m{index};")
            members += [(f"inner[{element}].m{index}", type) for element in range(2)]
    packing = "__attribute__((packed)) " if out.one_in(3) else ""
    with out.block(f"typedef struct {packing}".strip(), "} Record;"):
        first, last = out.pick(SCALARS), out.pick(SCALARS)
        vector = out.pick([vector for vector in VECTORS if vector.size <= 16])
        out.line(f"{first} first; Inner inner[2]; {vector} vector; {last} last;")
        members += [("first", first), ("last", last)]
        members += [(f"vector.s{lane}", vector.scalar) for lane in range(vector.lanes)]
    with out.block("typedef union", "} Region;"):
        for type in SCALARS:
            out.line(f"{type} as_{type}s[{REGION_BYTES // type.size}];")
        out.line("Record record; uint8 alignment;")
    out.line("typedef struct { uchar tag; private uchar* private_at; local uchar* local_at; "
             "global uchar* global_at; } Cursor;")
    return members


class Memory:
    """Every function has two regions in each space, named SPACE0 and SPACE1, and a Cursor."""

    def __init__(self, out: Writer, members: Members, index: Callable[[], str]) -> None:
        """`index` gives a uint that has no side effects."""
        self.out = out
        self.members = members
        self.index = index
        self.scalars = [(f"v{number}", out.pick(SCALARS)) for number in range(4)]
        self.vector = out.pick(VECTORS)
        # Each of these, and each pointer of the Cursor, has 8 aligned bytes to point to.
        self.pointers = [(f"p{number}", out.pick(SPACES), out.pick(SCALARS)) for number in range(3)]

    def declare(self) -> None:
        for number, (name, type) in enumerate(self.scalars):
            self.out.line(f"{type} {name} = input[{number}] + seed;")
        self.out.line(f"{self.vector} vector = ({self.vector})(({self.vector.scalar})seed);")
        self.out.line("Record records[2] = {{seed}};")
        starts = ", ".join(f"({space} uchar*){space}0" for space in SPACES)
        self.out.line(f"Cursor cursor = {{1, {starts}}};")
        for name, space, type in self.pointers:
            self.out.line(f"{space} {type}* {name} = ({space} {type}*){space}1;")

    def all_scalars(self) -> list[str]:
        names = [name for name, _ in self.scalars]
        names += [f"vector.s{lane}" for lane in range(self.vector.lanes)]
        return names + [f"records[{at}].{path}" for at in range(2) for path, _ in self.members]

    def below(self, count: int) -> str:
        return (str(self.out.chance.randrange(count)) if self.out.one_in(2)
                else f"{self.index()} % {count}")

    def region(self, space: str) -> str:
        if self.out.one_in(3):
            return f"({self.index()} & 1 ? {space}0 : {space}1)"
        return f"{space}{self.out.pick('01')}"

    def address(self, space: str, type: Type) -> str:
        """Of 8 aligned bytes."""
        known = [name for name, other, _ in self.pointers if other == space]
        untyped = self.out.either(
            lambda: f"({space} uchar*){self.region(space)} + 8 * ({self.below(8)})",
            lambda: f"&{self.region(space)}->as_longs[{self.below(8)}]",
            lambda: f"({space} uint*)({self.region(space)} + 1) - 2",
            lambda: self.out.pick([*known, f"cursor.{space}_at"]))
        return f"({space} {type}*)({untyped})"

    def place(self) -> tuple[str, Type]:
        """A scalar that may be read or written."""
        space, type = self.out.pick(SPACES), self.out.pick(SCALARS)
        path, member_type = self.out.pick(self.members)
        pointer, _, pointee = self.out.pick(self.pointers)
        lane = self.out.chance.randrange(self.vector.lanes)
        return self.out.either(
            lambda: self.out.pick(self.scalars),
            lambda: self.out.pick(self.scalars),
            lambda: (f"vector.s{lane}", self.vector.scalar),
            lambda: (f"records[{self.below(2)}].{path}", member_type),
            lambda: (f"{self.region(space)}->record.{path}", member_type),
            lambda: (f"{self.region(space)}->as_{type}s[{self.below(REGION_BYTES // type.size)}]",
                     type),
            lambda: (f"{pointer}[{self.below(8 // pointee.size)}]", pointee),
            lambda: (f"({self.address(space, type)})[{self.below(8 // type.size)}]", type))

    def read(self) -> str:
        pointer, space, pointee = self.out.pick(self.pointers)
        type = self.out.pick(SCALARS)
        if self.out.one_in(4):
            return self.out.either(
                lambda: f"input[{self.below(16)}]",
                lambda: f"((constant {type}*)table)[{self.below(32 // type.size)}]",
                lambda: f"({pointer} == {self.address(space, pointee)})",
                lambda: f"vload3({self.below(2)}, {self.region(space)}->as_{type}s + 1).z")
        return self.place()[0]

    def move_pointer(self) -> str:
        """A statement."""
        name, space, type = self.out.pick(self.pointers)
        return self.out.either(
            lambda: f"{name} = {self.address(space, type)};",
            lambda: f"cursor.{space}_at = {self.address(space, Type(8, signed=False))};",
            lambda: f"aim_{space}(&cursor.{space}_at, {self.address(space, UINT)});")
