"""The variables and pointers of a random OpenCL C program.

A region is REGION_BYTES of memory in some address space, which is read and written as any type.
Everything else is used only at its own type.
"""

from opencl_expressions import SCALARS, UINT, VECTORS, Type
from program import INPUT_WORDS, Writer, edgy_number

REGION_BYTES = 64
SPACES = ["private", "local", "global"]


def pointer_to(space: str, pointee: object) -> str:
    """The macro is the space's name, or nothing where there are generic pointers."""
    return f"{space.upper()} {pointee}*"


class Layout:
    """What a program's functions share: its types, its table, and the spaces of its regions."""

    def __init__(self, out: Writer) -> None:
        self.members: list[tuple[str, Type]] = []  # The paths to a Record's scalars.
        first, second = out.pick(SPACES), out.pick(SPACES)
        self.regions = {"r0": first, "r1": first, "r2": second}
        self.declare_record(out)
        with out.block("typedef union", "} Region$;"):
            out.line(" ".join(f"{type} as_{type}s[{REGION_BYTES // type.size}];"
                              for type in SCALARS))
            out.line("Record$ record; uint4 alignment;")
        out.line(f"typedef struct {{ uchar tag; {pointer_to(first, 'uchar')} at[2]; }} Cursor$;")
        out.line("Record$ changed$(Record$ record, uint x) { record.last ^= x; return record; }")
        numbers = ", ".join(f"{edgy_number(out.chance, 64):#x}UL" for _ in range(4))
        out.line(f"constant ulong table$[4] = {{{numbers}}};")

    def declare_record(self, out: Writer) -> None:
        inner = out.pick([scalar for scalar in SCALARS if scalar.bits < 64])
        # A store to a vector of three lanes may change the padding, which a region would show.
        vector = out.pick([each for each in VECTORS if each.size <= 16 and each.lanes in (2, 4)])
        first, last = out.pick(SCALARS), out.pick(SCALARS)
        packing = " __attribute__((packed))" * out.one_in(3)
        alignment = " __attribute__((aligned(8)))" * out.one_in(4)
        with out.block(f"typedef struct{packing}", "} Record$;"):
            out.line(f"{first} first; struct {{ {inner} wide; char narrow; }} inner[2];")
            out.line(f"{vector} vector; {last} last{alignment};")
        self.members = [("first", first), ("last", last), ("inner[0].narrow", Type(8, signed=True)),
                        ("inner[1].wide", inner), ("vector.y", vector.scalar)]

    def regions_in(self, space: str) -> list[str]:
        return [name for name, other in self.regions.items() if other == space]


class Memory:
    """One function's view. It is given the regions, `fixed`, `input`, `seed` and `lent`."""

    def __init__(self, out: Writer, layout: Layout) -> None:
        self.out = out
        self.layout = layout
        self.scalars = [(f"v{number}", out.pick(SCALARS)) for number in range(3)]
        self.vector = out.pick(VECTORS)
        # Each of these pointers, and each one in the Cursor, always points to 8 aligned bytes.
        self.pointers = [(f"p{number}", self.space(), out.pick(SCALARS)) for number in range(2)]
        self.places = [self.in_scalar] * 3 + out.some_of([
            self.in_vector, self.in_record, self.in_words, self.in_region, self.behind_pointer])

    def declarations(self) -> dict[str, str]:
        """By the name of the variable. None depends on another."""
        out, space = self.out, self.layout.regions["r0"]
        bytes_at = f"({pointer_to(space, 'uchar')})"
        records = out.pick(["{{seed}}", "{[1].last = seed, [0].inner[1] = {seed, 3}}",
                            "{r0->record, {1, .vector = r2->record.vector}}"])
        found = {name: f"{type} {name} = input[{number}] * 0x100000001UL + seed;"
                 for number, (name, type) in enumerate(self.scalars)}
        for name, space, type in self.pointers:
            pointer = pointer_to(space, type)
            found[name] = f"{pointer} {name} = ({pointer}){self.layout.regions_in(space)[-1]};"
        return found | {
            "vector": f"{self.vector} vector = ({self.vector})(({self.vector.scalar})seed);",
            "records": f"Record$ records[2] = {records};",
            "words": "uint words[3] = {seed, 7};",
            "alias": "uint* alias = lent;",
            "cursor": f"Cursor$ cursor = {{1, {{{bytes_at}r0, {bytes_at}r1 + 8}}}};"}

    def results(self) -> dict[str, list[str]]:
        """The scalars to hash at the end, by the name of the variable."""
        return {name: [name] for name, _ in self.scalars} | {
            "vector": [f"vector.s{lane}" for lane in range(self.vector.lanes)],
            "records": [f"records[hash & 1].{path}" for path, _ in self.layout.members],
            "words": [f"words[{at}]" for at in range(3)]}

    def space(self) -> str:
        return self.out.pick(list(self.layout.regions.values()))

    def below(self, count: int) -> str:
        """An index, which is often worked out in a type of another width or sign."""
        name, _ = self.out.pick(self.scalars)
        if count == 1 or self.out.one_in(2):
            return str(self.out.chance.randrange(count))
        return self.out.pick([f"(uint){name} % {count}", f"(size_t){name} % {count}",
                              f"{count - 1}L + -(int)((uchar){name} % {count})"])

    def region(self, space: str) -> str:
        names = self.layout.regions_in(space)
        if len(names) > 1 and self.out.one_in(3):
            return f"({self.out.pick(self.scalars)[0]} & 1 ? {names[0]} : {names[-1]})"
        return self.out.pick(names)

    def address(self, space: str, type: object) -> str:
        """Of 8 aligned bytes."""
        known = [name for name, other, _ in self.pointers if other == space]
        known += [f"cursor.at[{self.below(2)}]"] * (space == self.layout.regions["r0"])
        region, eighth = self.region(space), self.below(REGION_BYTES // 8)
        untyped = self.out.pick([
            f"({pointer_to(space, 'uchar')}){region} + 8 * ({eighth})",
            f"&{region}->as_longs[{eighth}]",
            f"({pointer_to(space, 'uint')})({region} + 1) - 2 * (int)({eighth}) - 2",
            f"(uintptr_t){region} + 8 * ({eighth})", *known])
        return f"(({pointer_to(space, type)})({untyped}))"

    def word_address(self) -> str:
        return self.out.pick(["lent", "alias", f"&words[{self.below(3)}]", "words + 2"])

    def place(self) -> tuple[str, Type]:
        """A scalar that may be read or written."""
        return self.out.pick(self.places)()

    def in_scalar(self) -> tuple[str, Type]:
        return self.out.pick(self.scalars)

    def in_vector(self) -> tuple[str, Type]:
        return f"vector.s{self.out.chance.randrange(self.vector.lanes)}", self.vector.scalar

    def in_record(self) -> tuple[str, Type]:
        path, type = self.out.pick(self.layout.members)
        records = [f"records[{self.below(2)}]", f"{self.region(self.space())}->record"]
        return f"{self.out.pick(records)}.{path}", type

    def in_words(self) -> tuple[str, Type]:
        return f"(*({self.word_address()}))", UINT

    def in_region(self) -> tuple[str, Type]:
        type = self.out.pick(SCALARS)
        index = self.below(REGION_BYTES // type.size)
        return f"{self.region(self.space())}->as_{type}s[{index}]", type

    def behind_pointer(self) -> tuple[str, Type]:
        pointer, space, type = self.out.pick(self.pointers)
        if self.out.one_in(2):
            type = self.out.pick(SCALARS)
            pointer = self.address(space, type)
        return f"{pointer}[{self.below(8 // type.size)}]", type

    def record_value(self) -> str:
        name, _ = self.out.pick(self.scalars)
        return self.out.pick([
            f"changed$(records[{self.below(2)}], {name})",
            f"({name} & 2 ? records[{self.below(2)}] : {self.region(self.space())}->record)",
            f"((Record$){{{name}, {{{{3}}, {{{name}, 5}}}}, .last = seed}})"])

    def read(self) -> str:
        if not self.out.one_in(5):
            return self.place()[0]
        pointer, space, pointee = self.out.pick(self.pointers)
        type, region = self.out.pick(SCALARS), self.region(space)
        return self.out.pick([
            f"input[{self.below(INPUT_WORDS)}]",
            f"fixed->as_{type}s[{self.below(REGION_BYTES // type.size)}]",
            f"((constant {type}*)table$)[{self.below(32 // type.size)}]",
            f"{self.record_value()}.{self.out.pick(self.layout.members)[0]}",
            f"EITHER(seed & 4, {self.address(space, UINT)}, {self.address(self.space(), UINT)})",
            f"({pointer} == {self.address(space, pointee)})",
            f"(&{region}->as_{type}s[{self.below(8)}] - &{region}->as_{type}s[3])",
            f"vload3({self.below(2)}, {region}->as_{type}s + 1).z"])

    def move_pointer(self) -> str:
        """A statement, which then stores through the pointer."""
        name, space, type = self.out.pick(self.pointers)
        first, at = self.layout.regions["r0"], f"cursor.at[{self.below(2)}]"
        return self.out.pick([
            f"{name} = {self.address(space, type)}; *{name} ^= hash;",
            f"{name}++; {name}--[-1] ^= hash;",
            f"alias = hash & 2 ? {self.word_address()} : {self.word_address()}; *alias += hash;",
            f"{at} = {self.address(first, 'uchar')}; cursor.at[0][5] += hash;",
            f"aim_{first}(&{at}, {self.address(first, UINT)}); *cursor.at[1] += hash;"])
