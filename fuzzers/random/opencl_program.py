"""Random OpenCL C programs, rich in jumps, pointers and punning."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from opencl_expressions import SCALARS, UINT, ULONG, Expressions, Type, convert
from opencl_memory import REGION_BYTES, SPACES, Layout, Memory, pointer_to
from program import (INPUT_WORDS, INVOCATIONS, OUTPUT_WORDS, SCRATCH_WORDS, UNIFORM_WORDS,
                     WORKGROUP_SIZE, Statements, Writer, write_functions)

LABELS = 2
BUFFERS = ("constant uint* uniforms, global const uint* input, global uint* scratch, "
           "global uint* output")
STIR = "uint stir(uint hash, ulong x) { return (hash ^ x) * 16777619u + (x >> 32); }"

# ZERO is always 0, but no compiler can know that, so none folds it or unrolls loops that use it.
PRELUDE = """\
#define ZERO get_group_id(1)
#if __OPENCL_C_VERSION__ == 200
#define EITHER(test, first, second) (*((test) ? (uint*)(first) : (uint*)(second)))
#else
#define EITHER(test, first, second) ((test) ? *(first) : *(second))
#endif
uint exchange(uint* at, uint x) { uint old = *at; *at = x; return old; }
"""
FOR_EACH_SPACE = """\
#if __OPENCL_C_VERSION__ == 200
#define SPACE
#else
#define SPACE space
#endif
void aim_space(SPACE uchar** at, SPACE void* to) { *at = to; }
"""


class Function(Statements):
    """Every variable is declared at the top, so a jump may go anywhere. Fuel ends the loops."""

    def __init__(self, out: Writer, layout: Layout, callee: str | None) -> None:
        super().__init__(out, callee)
        self.layout = layout
        self.memory = Memory(out, layout)
        self.expressions = Expressions(out, self.leaf)
        self.simple_statements = [self.side_effects, self.jump] + out.some_of([
            self.side_effects, self.copy, self.memory.move_pointer, self.jump, self.stale_value,
            self.folding_check])
        self.unplaced_labels = list(range(LABELS))
        self.unplaced_cases: list[str] = []  # The innermost switch's remaining labels.
        self.can_break = False
        self.can_continue = False

    def write(self, name: str, budget: int) -> None:
        out = self.out
        regions = ", ".join(f"{pointer_to(space, 'Region$')} {region}"
                            for region, space in self.layout.regions.items())
        with out.block(f"uint {name}(constant Region$* fixed, global const uint* input, "
                       f"uint* errors, uint seed, uint* lent, {regions})"):
            out.line("uint hash = seed; int fuel = 6, turn = 0;")
            start = len(out.lines)
            self.spend(budget)
            for label in self.unplaced_labels:
                out.line(f"label{label}:;")
            for variable, scalars in self.memory.results().items():
                if out.mentions(variable, start):
                    out.line(" ".join(f"hash = stir(hash, {scalar});" for scalar in scalars))
            out.line("return hash;")
            out.lines[start:start] = [f"  {text}" for variable, text in
                                      self.memory.declarations().items()
                                      if out.mentions(variable, start)]

    def leaf(self, type: Type) -> str:
        if self.out.one_in(5):
            return self.expressions.literal(type)
        return convert(self.memory.read(), type)

    def condition(self) -> str:
        test = self.out.either(lambda: f"(hash & {1 << self.out.chance.randrange(12)})",
                               lambda: self.expressions.condition(self.out.pick([0, 0, 1])))
        return self.out.pick([
            test, test, f"!{test}",
            f"({test} {self.out.pick(['&&', '||'])} (hash = hash * 3 + 1) & 4)"])

    def statement(self, depth: int) -> None:
        if self.unplaced_labels and self.out.one_in(4):
            self.out.line(f"label{self.unplaced_labels.pop()}:;")
        if self.unplaced_cases and self.out.one_in(2):
            self.out.line(f"{self.unplaced_cases.pop()}:;")
        super().statement(depth)
        self.trace()

    def trace(self) -> None:
        """Records that control came here. It costs drivers little, and keeps the scalars busy."""
        name, _ = self.out.pick(self.memory.scalars)
        self.out.line(f"hash = hash * 5 + {len(self.out.lines)}"
                      + self.out.pick([";", f" + (uint){name};", f"; {name} = hash >> 7;"]))

    def statements(self, depth: int, most: int = 2) -> None:
        self.statement(depth)
        for _ in range(most - 1):
            if self.budget > 0:
                self.statement(depth)

    def update(self) -> str:
        """An expression that writes one place. A compound one computes in the operands' type."""
        out, expressions = self.out, self.expressions
        place, type = self.memory.place()
        other, depth = out.pick(SCALARS), out.pick([1, 1, 2])
        wrapping = ULONG if type.bits == 64 else out.pick([UINT, ULONG])
        steps = [f"{place}++", f"--{place}"] if not type.signed or type.bits < 32 else [place]
        return out.either(
            lambda: f"({place} = {expressions.value(other, depth)})",
            lambda: f"({place} {out.pick(['^=', '|=', '>>='])} {expressions.value(other, depth)})",
            lambda: f"({place} {out.pick('+-*')}= {expressions.value(wrapping, depth)})",
            lambda: f"({place} {out.pick('/%')}= {expressions.divisor(other, 0)})",
            lambda: out.pick(steps))

    def sequence(self, depth: int) -> str:
        """An expression whose side effects are ordered by sequence points."""
        if depth == 0 or self.out.one_in(2):
            return self.update()
        first = self.sequence(depth - 1)
        return self.out.either(
            lambda: f"({first}, {self.memory.read()})",
            lambda: f"({first} {self.out.pick(['&&', '||', ','])} {self.sequence(depth - 1)})",
            lambda: f"({first} & 1 ? {self.sequence(depth - 1)} : {self.memory.read()})",
            lambda: f"exchange({self.out.pick(['lent', 'alias', 'words'])}, {first})")

    def side_effects(self) -> str:
        return f"hash = stir(hash, {self.sequence(2)});"

    def stale_value(self) -> str:
        """A value that is read before a write, and used after it."""
        place, type = self.memory.place()
        write = self.out.either(lambda: f"{self.update()};", lambda: f"{place} ^= hash;",
                                lambda: f"{place} = 1; {self.jump()}")
        return f"{{ const {type} old = {place}; {write} hash = stir(hash, old); }}"

    def copy(self) -> str:
        memory, vector = self.memory, self.memory.vector
        region = memory.region(memory.space())
        pair = replace(vector, lanes=2)
        lanes = "".join(map(str, self.out.chance.sample(range(vector.lanes), 2)))
        return self.out.either(
            lambda: f"records[{memory.below(2)}] = {self.out.pick([region, 'fixed'])}->record;",
            lambda: f"records[{memory.below(2)}] = records[{memory.below(2)}];",
            lambda: f"records[{memory.below(2)}] = {memory.record_value()};",
            lambda: f"*{region} = *{memory.region(memory.space())};",
            lambda: f"vector ^= {self.expressions.value(vector, 1)};",
            lambda: f"vector = {self.expressions.value(vector, 1)};",
            lambda: f"vector.s{lanes} = {self.expressions.value(pair, 1)};",
            lambda: f"vstore{vector.lanes}(vector, 0, {region}->as_{vector.scalar}s"
                    f" + {int(vector.size < REGION_BYTES)});")

    def jump(self) -> str:
        jumps = [f"goto label{self.out.chance.randrange(LABELS)};"] * 4 + ["return hash;"]
        jumps += ["break;"] * 2 * self.can_break + ["continue;"] * 3 * self.can_continue
        return f"if ({self.condition()} && fuel-- > 0) {self.out.pick(jumps)}"

    def call(self, callee: str) -> str:
        regions = ", ".join(self.memory.region(space) for space in self.layout.regions.values())
        return (f"hash ^= {callee}(fixed, input, errors, hash, {self.memory.word_address()}, "
                f"{regions});")

    def folding_check(self) -> str:
        """The same expression twice: on literals, and on values that only the device knows."""
        def marked(type: Type) -> str:
            return f"(({type})(@{self.expressions.literal(type)}))"
        text = Expressions(self.out, marked).value(self.out.pick(SCALARS), self.out.pick([1, 2]))
        return f"*errors += {text.replace('@', '')} != {text.replace('@', 'ZERO + ')};"

    def branch(self, depth: int) -> None:
        with self.out.block(f"if ({self.condition()})"):
            self.statements(depth)
        if self.out.one_in(2):
            with self.out.block("else"):
                self.statements(depth, most=1)

    def loop(self, depth: int) -> None:
        opening, closing = self.out.pick([
            ("for (turn = 0; turn < 3 && fuel-- > 0; ++turn, hash += 7)", "}"),
            (f"while (fuel-- > 0 && {self.condition()})", "}"),
            ("do", "} while (0);"),
            ("do", f"}} while ({self.condition()} && fuel-- > 0);")])
        outer = self.can_break, self.can_continue
        self.can_break = self.can_continue = True
        with self.out.block(opening, closing):
            self.statements(depth)
        self.can_break, self.can_continue = outer

    def switch(self, depth: int) -> None:
        outer = self.can_break, self.unplaced_cases
        self.can_break = True
        self.unplaced_cases = self.out.chance.sample(["case 0", "case 1", "case -1", "default"], 4)
        selector = self.out.pick(["int", "long", "char"])
        with self.out.block(f"switch (({selector})((hash ^ {self.leaf(UINT)}) % 3 - 1L))"):
            self.out.line(f"{self.unplaced_cases.pop()}:;")
            self.statements(depth, most=3)
        self.can_break, self.unplaced_cases = outer


def write_main(out: Writer, layout: Layout) -> None:
    """Regions start as copies of the scratch buffer, and are copied back to it."""
    shared = layout.regions_in("local")
    out.line(f"typedef Region$ Shared$[{max(len(shared), 1)}];")
    with out.block(f"void main$({BUFFERS}, local Region$* shared)"):
        out.line("Region$ own0, own1, own2; uint errors = 0, word = input[3];")
        copies = []
        for number, (name, space) in enumerate(layout.regions.items()):
            first_word = number * REGION_BYTES // 4
            home = {"private": f"&own{number}", "local": f"shared + {min(number, len(shared) - 1)}",
                    "global": f"(global Region$*)(scratch + {first_word})"}[space]
            out.line(f"{space} Region$* {name} = {home};")
            if space != "global":
                copies.append((f"{name}->as_uints[at]", f"scratch[{first_word} + at]"))
        each_word = f"for (uint at = ZERO; at < {REGION_BYTES // 4} + ZERO; at += 1 + ZERO)"
        with out.block(each_word):
            out.line(" ".join(f"{region} = {scratch};" for region, scratch in copies))
        out.line("const uint hash = outer$((constant Region$*)uniforms, "
                 "input, &errors, input[4], &word, r0, r1, r2);")
        with out.block(each_word):
            out.line(" ".join(f"{scratch} = {region};" for region, scratch in copies))
        out.line("output[0] = stir(hash, word); output[1] = errors;")


@functools.lru_cache(maxsize=1024)
def program(seed: int) -> str:
    out = Writer(seed)
    layout = Layout(out)
    write_functions(out, lambda callee: Function(out, layout, callee))
    write_main(out, layout)
    return out.text()


def batch(seeds: Sequence[int]) -> str:
    out = Writer(0)
    out.lines += [STIR, PRELUDE]
    for space in SPACES:
        out.line(FOR_EACH_SPACE.replace("SPACE", space.upper()).replace("space", space))
    out.lines += map(program, seeds)
    with out.block(f"__attribute__((reqd_work_group_size({WORKGROUP_SIZE}, 1, 1)))\n"
                   f"kernel void run({BUFFERS})"):
        for place, seed in enumerate(seeds):
            slice = f"({place * INVOCATIONS} + get_global_id(0))"
            out.line(f"local Shared_{seed} shared_{seed}[{WORKGROUP_SIZE}];")
            out.line(f"main_{seed}(uniforms + {place * UNIFORM_WORDS}, "
                     f"input + {slice} * {INPUT_WORDS}, scratch + {slice} * {SCRATCH_WORDS}, "
                     f"output + {slice} * {OUTPUT_WORDS}, shared_{seed}[get_local_id(0)]);")
    return out.text()
