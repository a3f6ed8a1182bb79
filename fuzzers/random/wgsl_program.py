"""Random WGSL programs, rich in control flow, awkward layouts and side effects in expressions."""

import wgsl_types
from program import INPUT_WORDS, INVOCATIONS, OUTPUT_WORDS, Writer, edgy_number
from wgsl_expressions import Expressions
from wgsl_types import F32, I32, U32, Type

FUNCTIONS = 2
SHARED_RECORDS = ["private_record", "workgroup_records[id]", "scratch[id].record"]

DECLARATIONS = f"""
struct Slice {{ @size(256) record: Record }}
@group(0) @binding(0) var<storage> input: array<array<u32, {INPUT_WORDS}>>;
@group(0) @binding(1) var<storage, read_write> scratch: array<Slice>;
@group(0) @binding(2) var<storage, read_write> output: array<array<u32, {OUTPUT_WORDS}>>;
var<workgroup> workgroup_records: array<Record, {INVOCATIONS}>;
var<private> private_record: Record;
var<private> id: u32;
var<private> hash: u32;
var<private> errors: u32;
var<private> fuel = 24;
fn stir(x: u32) -> u32 {{ hash = (hash ^ x) * 16777619 + 1; return hash >> 9; }}
fn burn() -> bool {{ fuel--; return fuel > 0; }}
fn swap(at: ptr<function, u32>, x: u32) -> u32 {{ let old = *at; *at = x; return old; }}
fn hidden(x: u32) -> u32 {{ return x + id / {INVOCATIONS}; }}
"""


class Function:
    def __init__(self, out: Writer, record: Type, number: int) -> None:
        self.out = out
        self.record = record
        self.number = number
        self.expressions = Expressions(out, self.leaf)
        self.values: list[tuple[str, Type]] = [("given", record)]  # Parameters and lets in scope.
        self.variables: list[tuple[str, Type]] = [
            ("own", record), ("(*lent)", record), ("word", U32), ("word", U32), ("hash", U32),
            *((name, record) for name in SHARED_RECORDS)]
        self.exits = ["return word;"]

    def write(self) -> None:
        parameters = "given: Record, lent: ptr<function, Record>"
        with self.out.block(f"fn f{self.number}({parameters}) -> u32"):
            self.out.line("var own = given; var word = hash;")
            self.statements(2, count=5)
            self.out.line("digest(own); return word;")

    def walk(self, roots: list[tuple[str, Type]], to_scalar: bool) -> tuple[str, Type]:
        """A part of one of the roots. Its indices may have side effects."""
        path, type = self.out.pick(roots)
        while (type.members or type.element) and (to_scalar or not self.out.one_in(3)):
            if type.element is None:
                index = self.out.chance.randrange(len(type.members))
                path, type = f"{path}.m{index}", type.members[index]
            else:
                at = self.out.pick(["1", "word", "hash", "stir(1)", "swap(&word, hash)"])
                path, type = f"{path}[{at} % {type.count}]", type.element
        return path, type

    def leaf(self, scalar: Type) -> str:
        text = self.out.either(
            lambda: self.walk(self.variables, to_scalar=True)[0],
            lambda: self.walk(self.variables + self.values * 3, to_scalar=True)[0],
            lambda: f"input[id][{self.out.chance.randrange(INPUT_WORDS)}]",
            lambda: self.out.pick(["word", "hash", "stir(word)", "swap(&word, hash)"]))
        return f"{scalar}({text})"

    def condition(self) -> str:
        return self.expressions.condition(self.out.pick([0, 0, 1]))

    def statements(self, depth: int, count: int = 2) -> None:
        in_scope = len(self.values), len(self.variables)
        for _ in range(count):
            if depth > 0 and self.out.one_in(2):
                self.out.pick([self.branch, self.loop, self.switch])(depth - 1)
            else:
                self.out.line(self.out.either(
                    self.assignment, self.assignment, self.copy, self.declaration, self.declaration,
                    self.exit, self.call, self.folding_check))
            self.out.line(f"hash = hash * 5 + {len(self.out.lines)};")
        del self.values[in_scope[0]:], self.variables[in_scope[1]:]

    def assignment(self) -> str:
        place, type = self.walk(self.variables, to_scalar=self.out.one_in(2))
        scalar = type.element if type.name.startswith("vec") and type.element else type
        if scalar == F32:
            return f"{place} = {type}(f32({self.leaf(U32)} % 99));"
        if scalar not in (U32, I32):
            return f"{place} = {type}();"
        if type == scalar and self.out.one_in(6):
            return f"{place}{self.out.pick(['++', '--'])};"
        value = self.expressions.value(scalar, max(type.count, 1), self.out.pick([1, 2]))
        return f"{place} {self.out.pick(['=', '=', '+=', '*=', '/=', '%=', '^='])} {value};"

    def copy(self) -> str:
        place, type = self.walk(self.variables, to_scalar=False)
        for _ in range(30):
            source, source_type = self.walk(self.variables + self.values, to_scalar=False)
            if source_type == type:
                return f"{place} = {source};"
        return self.assignment()

    def declaration(self) -> str:
        name = f"n{len(self.out.lines)}"
        place, type = self.walk(self.variables, to_scalar=False)
        if (type.members or type.element) and self.out.one_in(2):  # So it is no vector's lane.
            self.variables.append((f"(*{name})", type))
            return f"let {name} = &{place};"
        keyword, scope = self.out.pick([("let", self.values), ("var", self.variables)])
        scope.append((name, type))
        return f"{keyword} {name} = {place};"

    def exit(self) -> str:
        if not self.exits:
            return self.assignment()
        return f"if {self.condition()} {{ {self.out.pick(self.exits)} }}"

    def call(self) -> str:
        if self.number == 0:
            return self.assignment()
        given = self.out.pick(["own", "given", "*lent", *SHARED_RECORDS])
        lent = self.out.pick(["&own", "lent"])
        call = f"f{self.out.chance.randrange(self.number)}({given}, {lent})"
        return f"if burn() {{ word += {self.leaf(U32)} * {call} + {self.leaf(U32)}; }}"

    def folding_check(self) -> str:
        """The same expression twice: on literals, and on values that only the device knows."""
        def marked(scalar: Type) -> str:
            return f"{scalar}(@({edgy_number(self.out.chance, 32):#x}u))"
        text = Expressions(self.out, marked, constant=True).value(self.out.pick([U32, I32]), 1, 2)
        return f"errors += u32({text.replace('@', '')} != {text.replace('@', 'hidden')});"

    def body(self, opening: str, depth: int, exits: list[str]) -> None:
        outer, self.exits = self.exits, exits
        with self.out.block(opening):
            self.statements(depth)
        self.exits = outer

    def branch(self, depth: int) -> None:
        self.body(f"if {self.condition()}", depth, self.exits)
        if self.out.one_in(3):
            self.body(f"else if {self.condition()}", depth, self.exits)
        if self.out.one_in(2):
            self.body("else", depth, self.exits)

    def loop(self, depth: int) -> None:
        exits = [exit for exit in self.exits if exit.startswith("return")] + ["break;", "continue;"]
        if self.out.one_in(2):
            opening = self.out.pick([f"while burn() && {self.condition()}",
                                     "for (var turn = 0; turn < 2; turn++)",
                                     "for (word = 0; word < 3 && burn(); word += stir(2) % 2)"])
            self.body(opening, depth, exits)
            return
        with self.out.block("loop"):
            self.out.line("let before = hash;")
            self.body("", depth, exits)
            with self.out.block("continuing"):
                self.body("", min(depth, 1), [])
                self.out.line(f"break if stir(before) % 4 == 0 || !burn() || {self.condition()};")

    def switch(self, depth: int) -> None:
        first, second, third = self.out.chance.sample(["0", "1", "default"], 3)
        with self.out.block(f"switch {self.expressions.value(U32, 1, 1)} % 3"):
            self.body(f"case {first}", depth, [*self.exits, "break;"])
            self.body(f"case {second}, {third}", depth, [*self.exits, "break;"])


def generate(seed: int) -> str:
    out = Writer(seed)
    record = wgsl_types.declare_record(out)
    out.line(DECLARATIONS)
    paths = record.scalar_paths()
    with out.block("fn digest(record: Record)"):
        for path, _ in paths:
            out.line(f"stir(u32(record{path}));")
    for number in range(FUNCTIONS):
        Function(out, record, number).write()

    with out.block(f"@compute @workgroup_size({INVOCATIONS}) "
                   "fn run(@builtin(local_invocation_index) index: u32)"):
        out.line("id = index; hash = input[id][0]; var record: Record;")
        for at, (path, type) in enumerate(paths):
            word = f"input[id][{at % INPUT_WORDS}]{' % 99' * (type == F32)}"
            out.line(f"record{path} = {type}({word});")
        out.line("scratch[id].record = record; private_record = record;")
        out.line(f"stir(f{FUNCTIONS - 1}(record, &record));")
        for name in ["record", *SHARED_RECORDS]:
            out.line(f"digest({name});")
        out.line("output[id] = array(hash, errors);")
    return out.text()
