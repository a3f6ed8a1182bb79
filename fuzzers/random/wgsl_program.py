"""Random WGSL programs, rich in control flow, awkward layouts and side effects in expressions."""

import functools
from collections.abc import Sequence

import wgsl_types
from program import (INPUT_WORDS, INVOCATIONS, OUTPUT_WORDS, SCRATCH_WORDS, UNIFORM_WORDS,
                     WORKGROUP_SIZE, Statements, Writer, edgy_number, write_functions)
from wgsl_expressions import Expressions
from wgsl_types import F32, I32, U32, Type

# The Records that a program may keep outside its functions, by address space.
HOMES = {"private": "private_record$", "workgroup": f"workgroup_records$[id % {WORKGROUP_SIZE}]",
         "storage": "scratch.slices$[id].record"}
UNIFORM_RECORD = "uniforms.record$"

BINDINGS = f"""\
@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var<storage> input: array<array<u32, {INPUT_WORDS}>>;
@group(0) @binding(2) var<storage, read_write> scratch: Scratch;
@group(0) @binding(3) var<storage, read_write> output: array<array<u32, {OUTPUT_WORDS}>>;"""

# `zero` is always 0, but no compiler can know that. `edge` is an input word, which is often an edge
# case such as a power of two.
PRELUDE = f"""\
{BINDINGS}
var<private> id: u32;
var<private> slice: u32;
var<private> zero: u32;
var<private> hash: u32;
var<private> edge: u32;
var<private> errors: u32;
var<private> fuel: i32;
fn stir(x: u32) -> u32 {{ hash = (hash ^ x) * 16777619 + 1; return hash >> 9; }}
fn burn() -> bool {{ fuel--; return fuel > 0; }}
fn hidden(x: u32) -> u32 {{ return x + zero; }}
"""
SWAP = ("fn swap_{0}(at: ptr<{0}, u32{1}>, x: u32) -> u32 "
        "{{ let old = *at; *at = x; return old; }}")

Part = tuple[str, Type]


class Function(Statements):
    def __init__(self, out: Writer, record: Type, spaces: list[str], callee: str | None) -> None:
        super().__init__(out, callee)
        self.record = record
        self.spaces = spaces
        self.expressions = Expressions(out, self.leaf)
        # These list what is in scope. `values` can only be read, and `variables` also written.
        self.values: list[Part] = [("given", record), (UNIFORM_RECORD, record),
                                   out.pick([("table", record), ("changed$(*lent)", record)])]
        self.variables: list[Part] = [("(*lent)", record), ("word", U32), ("hash", U32),
                                      *((HOMES[space], record) for space in spaces)]
        self.simple_statements = [self.assignment, self.exit] + out.some_of([
            self.assignment, self.assignment, self.copy, self.declaration, self.exit,
            self.folding_check, lambda: f"stir({self.tangle(2)});"])
        self.exits = ["return word;"]
        self.overrides: list[str] = []

    def write(self, name: str, budget: int) -> None:
        with self.out.block(f"fn {name}(given: Record$, lent: ptr<function, Record$>) -> u32"):
            self.out.line("let table = table$; var word = hash >> 3;")
            self.spend(budget)
            self.out.line("return word;")
        self.out.lines += self.overrides

    def index(self, count: int) -> str:
        if self.out.one_in(3):
            return str(self.out.chance.randrange(count))
        at = self.out.pick(["word", "hash", "stir(1)", "swap_function(&word, hash)"])
        return f"{self.out.pick(['', '', 'i32'])}({at} % {count})"

    def walk(self, roots: list[Part], to_scalar: bool) -> Part:
        """A part of one of the roots. Its indices may have side effects."""
        path, type = self.out.pick(roots)
        while type.parts and (to_scalar or not self.out.one_in(3)):
            if type.element is None:
                index = self.out.chance.randrange(len(type.members))
                path, type = f"{path}.m{index}", type.members[index]
            else:
                path, type = f"{path}[{self.index(type.count)}]", type.element
        return path, type

    def swap(self) -> str:
        """A call that writes through a pointer into the middle of a variable."""
        space, root = self.out.pick([("function", "(*lent)"),
                                     *((space, HOMES[space]) for space in self.spaces)])
        words = self.record.word_paths(self.index)
        return f"swap_{space}(&{root}{self.out.pick(words)}, word)"

    def leaf(self, scalar: Type) -> str:
        text = self.out.either(
            lambda: self.walk(self.variables, to_scalar=True)[0],
            lambda: self.walk(self.variables + self.values * 2, to_scalar=True)[0],
            lambda: f"input[slice][{self.out.chance.randrange(INPUT_WORDS)}]",
            lambda: self.out.pick(["word", "hash", "stir(word)", "edge", "-i32(edge)"]),
            lambda: self.out.pick(["word", "edge", self.swap()]))
        return f"{scalar}({text})"

    def tangle(self, depth: int) -> str:
        """Reads and writes of the same two variables, so that any other order shows."""
        if depth == 0:
            return self.out.pick(["hash", "hash", "word", "stir(1)", "stir(word)",
                                  "swap_function(&word, 9)"])
        a, b, c = (self.tangle(self.out.chance.randrange(depth)) for _ in range(3))
        return self.out.pick([
            f"({a} - {b} * {c})", f"(({a} ^ {b}) + {c})", f"select({a}, {b}, {c} % 2 == 0)",
            f"dot(vec3({a}, {b}, {c}), vec3(1, 3, 5))", f"array({a}, {b})[{c} % 2]",
            f"u32(({a} % 2 == 0) {self.out.pick(['&&', '||', '&'])} ({b} > {c}))"])

    def condition(self) -> str:
        return self.out.either(lambda: f"((hash & {1 << self.out.chance.randrange(12)}) != 0)",
                               lambda: self.expressions.condition(self.out.pick([0, 0, 1])))

    def construct(self, type: Type) -> str:
        if self.out.one_in(4):
            return f"{type}()"
        if type.parts:
            return f"{type}({', '.join(map(self.construct, type.parts))})"
        word = self.out.pick(["word", "7", "stir(3)", "swap_function(&word, hash)"])
        return f"{type}({word}{' % 99' * (type == F32)})"

    def assignment(self) -> str:
        place, type = self.walk(self.variables, to_scalar=self.out.one_in(2))
        scalar = type.element if type.is_vector and type.element else type
        if scalar not in (U32, I32):
            return f"{place} = {self.construct(type)};"
        if type == scalar and self.out.one_in(6):
            return f"{place}{self.out.pick(['++', '--'])};"
        value = self.expressions.value(scalar, max(type.count, 1), self.out.pick([1, 1, 2]))
        return f"{place} {self.out.pick(['=', '=', '+=', '*=', '/=', '%=', '^='])} {value};"

    def copy(self) -> str:
        place, type = self.walk(self.variables, to_scalar=False)
        for _ in range(30):
            source, source_type = self.walk(self.variables + self.values, to_scalar=False)
            if source_type == type:
                return f"{place} = {source};"
        return self.assignment()

    def declaration(self) -> str:
        """It is followed by a write, which may change what it read, and then by a use."""
        name = f"n{len(self.out.lines)}"
        place, type = self.walk(self.variables, to_scalar=False)
        write = self.out.either(self.assignment, lambda: f"{place} = {type}();")
        if type.parts and self.out.one_in(2):  # WGSL cannot point to a vector's lane.
            text, scope, part = f"let {name} = &{place};", self.variables, (f"(*{name})", type)
        else:
            keyword, scope = self.out.pick([("let", self.values), ("var", self.variables)])
            text, part = f"{keyword} {name} = {place};", (name, type)
        scope.append(part)
        return f"{text} {write} stir(bitcast<u32>({self.walk([part], to_scalar=True)[0]}));"

    def exit(self) -> str:
        if not self.exits:
            return self.assignment()
        return f"if {self.condition()} {{ {self.out.pick(self.exits)} }}"

    def call(self, callee: str) -> str:
        given = self.out.pick([path for path, type in self.values + self.variables
                               if type == self.record])
        return f"word += {self.leaf(U32)} * {callee}({given}, lent) + {self.leaf(U32)};"

    def folding_check(self) -> str:
        """The same expression twice: on constants, and on values that only the device knows."""
        def marked(scalar: Type) -> str:
            number = f"{edgy_number(self.out.chance, 32):#x}u"
            if self.out.one_in(8):
                name = f"k{len(self.out.lines)}_{len(self.overrides)}$"
                self.overrides.append(f"override {name} = {number};")
                number = name
            return f"{scalar}(#({number}))"
        text = Expressions(self.out, marked, constant=True).value(self.out.pick([U32, I32]), 1, 2)
        return f"errors += u32({text.replace('#', '')} != {text.replace('#', 'hidden')});"

    def body(self, opening: str, depth: int, exits: list[str]) -> None:
        outer = self.exits, len(self.values), len(self.variables)
        self.exits = exits
        with self.out.block(opening):
            for _ in range(2):
                if self.budget > 0:
                    self.statement(depth)
            self.out.line(f"hash = hash * 5 + {len(self.out.lines)};")
        self.exits = outer[0]
        del self.values[outer[1]:], self.variables[outer[2]:]

    def branch(self, depth: int) -> None:
        self.body(f"if {self.condition()}", depth, self.exits)
        if self.out.one_in(4):
            self.body(f"else if {self.condition()}", depth, self.exits)
        if self.out.one_in(2):
            self.body("else", depth, self.exits)

    def loop(self, depth: int) -> None:
        exits = [exit for exit in self.exits if exit.startswith("return")]
        exits += ["break;", "continue;", "continue;"]
        if self.out.one_in(2):
            opening = self.out.pick([f"while burn() && {self.condition()}",
                                     "for (var turn = 0u; turn < 2 + zero; turn++)",
                                     "for (var turn = i32(edge % 3); turn >= 0; turn -= 1)",
                                     "for (word = 0; word < 3 && burn(); word += stir(2) % 2)"])
            self.body(opening, depth, exits)
            return
        with self.out.block("loop"):
            self.out.line("let before = hash;")
            self.body("", depth, exits)
            with self.out.block("continuing"):
                self.body("", min(depth, 1), [])
                self.out.line("break if stir(before) % 4 == 0 || !burn();")

    def switch(self, depth: int) -> None:
        first, second, third = self.out.chance.sample(["0", "-1", "default"], 3)
        with self.out.block(f"switch i32((hash ^ {self.leaf(U32)}) % 3) - 1"):
            self.body(f"case {first}", depth, [*self.exits, "break;"])
            self.body(f"case {second}, {third}", depth, [*self.exits, "break;"])


@functools.lru_cache(maxsize=1024)
def program(seed: int) -> str:
    out = Writer(seed)
    record = wgsl_types.declare_record(out)
    spaces = out.chance.sample(list(HOMES), out.pick([1, 1, 2]))
    out.line(f"struct Slice$ {{ @size({4 * SCRATCH_WORDS}) record: Record$ }}")
    out.line(f"const table$ = {record.literal(out)};")
    out.line("fn changed$(record: Record$) -> Record$ { var copy = record; "
             f"copy{out.pick(record.word_paths(lambda _: '1'))} += stir(5); return copy; }}")
    out.line(f"var<private> private_record$: Record${out.pick(['', ' = table$'])};")
    out.line(f"var<workgroup> workgroup_records$: array<Record$, {WORKGROUP_SIZE}>;")
    write_functions(out, lambda callee: Function(out, record, spaces, callee))

    with out.block("fn digest$(record: Record$)"):
        out.line(" ".join(f"stir(bitcast<u32>(record{path}));" for path in record.scalar_paths()))
    with out.block("fn main$()"):
        out.line("hash = input[slice][0]; edge = input[slice][1]; errors = 0; fuel = 12;")
        out.line(f"var record = {out.pick([HOMES['storage'], UNIFORM_RECORD])};")
        # The scratch buffer needs no digest, since all its bytes are compared.
        homes = [HOMES[space] for space in spaces if space != "storage"]
        out.line(" ".join(f"{home} = record;" for home in homes if not out.one_in(3)))
        out.line("stir(outer$(record, &record));")
        out.line(" ".join(f"digest$({home});" for home in homes))
        is_stored = "storage" not in spaces and out.one_in(2)
        out.line(f"{HOMES['storage']} = record;" if is_stored else "digest$(record);")
        out.line("output[slice] = array(hash, errors);")
    return out.text()


def batch(seeds: Sequence[int]) -> str:
    out = Writer(0)
    out.line(PRELUDE)
    for space in ["function", *HOMES]:
        out.line(SWAP.format(space, ", read_write" * (space == "storage")))
    out.lines += map(program, seeds)
    with out.block("struct Uniforms"):
        for seed in seeds:
            out.line(f"@size({4 * UNIFORM_WORDS}) record_{seed}: Record_{seed},")
    with out.block("struct Scratch"):
        for seed in seeds:
            out.line(f"slices_{seed}: array<Slice_{seed}, {INVOCATIONS}>,")
    with out.block(f"@compute @workgroup_size({WORKGROUP_SIZE})\n"
                   "fn run(@builtin(global_invocation_id) position: vec3u)"):
        out.line("id = position.x; zero = position.y; _ = &uniforms; _ = &scratch;")
        for place, seed in enumerate(seeds):
            out.line(f"slice = {place * INVOCATIONS} + id; main_{seed}();")
    return out.text()
