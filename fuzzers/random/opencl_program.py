"""Random OpenCL C programs, rich in jumps, pointers and punning."""

from dataclasses import replace

import opencl_memory
from opencl_expressions import SCALARS, UINT, Expressions, Type, convert
from opencl_memory import REGION_BYTES, SPACES, Members, Memory
from program import INPUT_WORDS, INVOCATIONS, OUTPUT_WORDS, SCRATCH_WORDS, Writer, edgy_number

FUNCTIONS = 2
LABELS = 3
REGIONS = ", ".join(f"{space} Region* {space}{number}" for space in SPACES for number in range(2))


class Function:
    """Every variable is declared at the top, so a jump may go anywhere. Fuel ends the loops."""

    def __init__(self, out: Writer, members: Members, number: int) -> None:
        self.out = out
        self.number = number
        self.memory = Memory(out, members, lambda: f"(uint){out.pick(self.memory.scalars)[0]}")
        self.expressions = Expressions(out, self.leaf)
        self.unplaced_labels = list(range(LABELS))
        self.unplaced_cases: list[str] = []  # Of the innermost switch.
        self.can_break = False
        self.can_continue = False

    def write(self) -> None:
        parameters = f"global const uint* input, uint* errors, uint seed, {REGIONS}"
        with self.out.block(f"uint f{self.number}({parameters})"):
            self.out.line("uint hash = seed; int fuel = 6, turn = 0;")
            self.memory.declare()
            self.statements(2, count=5)
            for label in self.unplaced_labels:
                self.out.line(f"label{label}:;")
            for scalar in self.memory.all_scalars():
                self.out.line(f"hash = stir(hash, {scalar});")
            self.out.line("return hash;")

    def leaf(self, type: Type) -> str:
        if self.out.one_in(5):
            return self.expressions.literal(type)
        return convert(self.memory.read(), type)

    def condition(self) -> str:
        test = self.expressions.condition(self.out.pick([0, 0, 1, 2]))
        return self.out.either(
            lambda: test, lambda: test, lambda: f"!{test}",
            lambda: f"({test} {self.out.pick(['&&', '||'])} (hash = hash * 3 + 1) & 4)")

    def statements(self, depth: int, count: int = 2) -> None:
        for _ in range(count):
            if self.unplaced_labels and self.out.one_in(8):
                self.out.line(f"label{self.unplaced_labels.pop()}:;")
            if self.unplaced_cases and self.out.one_in(3):
                self.out.line(f"{self.unplaced_cases.pop()}:;")
            if depth > 0 and self.out.one_in(2):
                self.out.pick([self.branch, self.loop, self.switch])(depth - 1)
            else:
                self.out.line(self.out.either(
                    self.assignment, self.assignment, self.copy, self.memory.move_pointer,
                    self.jump, self.jump, self.call, self.folding_check))
            self.out.line(f"hash = hash * 5 + {len(self.out.lines)};")

    def assignment(self) -> str:
        place, type = self.memory.place()
        value = self.expressions.value(type, self.out.pick([1, 2]))
        if not type.signed and self.out.one_in(4):
            update = self.out.pick([f"{place}++", f"--{place}", f"({place} -= {value})"])
            return f"hash += {update};"
        return f"{place} {self.out.pick(['=', '=', '^=', '>>='])} {value};"

    def copy(self) -> str:
        memory, vector = self.memory, self.memory.vector
        region = memory.region(self.out.pick(SPACES))
        pair = replace(vector, lanes=2)
        lanes = "".join(map(str, self.out.chance.sample(range(vector.lanes), 2)))
        return self.out.either(
            lambda: f"records[{memory.below(2)}] = {region}->record;",
            lambda: f"records[{memory.below(2)}] = records[{memory.below(2)}];",
            lambda: f"*{region} = *{memory.region(self.out.pick(SPACES))};",
            lambda: f"vector ^= {self.expressions.value(vector, 2)};",
            lambda: f"vector.s{lanes} = {self.expressions.value(pair, 1)};",
            lambda: f"vstore{vector.lanes}(vector, 0, {region}->as_{vector.scalar}s + 1);")

    def jump(self) -> str:
        jumps = [f"goto label{self.out.chance.randrange(LABELS)};"] * 3 + ["return hash;"]
        jumps += ["break;"] * 2 * self.can_break + ["continue;"] * 2 * self.can_continue
        return f"if ({self.condition()} && fuel-- > 0) {self.out.pick(jumps)}"

    def call(self) -> str:
        if self.number == 0:
            return self.assignment()
        regions = ", ".join(self.memory.region(space) for space in SPACES for _ in range(2))
        callee = self.out.chance.randrange(self.number)
        return f"hash ^= f{callee}(input, errors, hash, {regions});"

    def folding_check(self) -> str:
        """The same expression twice: on literals, and on values that only the device knows."""
        def marked(type: Type) -> str:
            return f"(({type})(@{self.expressions.literal(type)}))"
        text = Expressions(self.out, marked).value(self.out.pick(SCALARS), 2)
        return f"*errors += {text.replace('@', '')} != {text.replace('@', 'get_group_id(0) + ')};"

    def branch(self, depth: int) -> None:
        with self.out.block(f"if ({self.condition()})"):
            self.statements(depth)
        if self.out.one_in(2):
            with self.out.block("else"):
                self.statements(depth)

    def loop(self, depth: int) -> None:
        opening, closing = self.out.pick([
            ("for (turn = 0; turn < 3 && fuel-- > 0; ++turn, hash += 7)", "}"),
            (f"while (fuel-- > 0 && {self.condition()})", "}"),
            ("do", f"}} while ({self.condition()} && fuel-- > 0);")])
        outer = self.can_break, self.can_continue
        self.can_break = self.can_continue = True
        with self.out.block(opening, closing):
            self.statements(depth)
        self.can_break, self.can_continue = outer

    def switch(self, depth: int) -> None:
        outer = self.can_break, self.unplaced_cases
        self.can_break = True
        self.unplaced_cases = self.out.chance.sample(["case 0", "case 1", "case 3", "default"], 4)
        with self.out.block(f"switch ({self.expressions.value(UINT, 1)} % 4)"):
            self.out.line(f"{self.unplaced_cases.pop()}:;")
            self.statements(depth, count=4)
        self.can_break, self.unplaced_cases = outer


def write_kernel(out: Writer) -> None:
    with out.block("kernel void run(global const uint* input, global uint* scratch, "
                   "global uint* output)"):
        out.line(f"local Region shared[2 * {INVOCATIONS}]; Region one, two; uint errors = 0;")
        out.line(f"const size_t id = get_local_id(0); input += id * {INPUT_WORDS};")
        out.line(f"global Region* own = (global Region*)(scratch + id * {SCRATCH_WORDS});")
        regions = ["(&one)", "(&two)", "(shared + id)", f"(shared + id + {INVOCATIONS})", "own",
                   "(own + 1)"]
        each_word = f"for (uint at = 0; at < {REGION_BYTES // 4}; ++at)"
        with out.block(each_word):
            for number, region in enumerate(regions):
                out.line(f"{region}->as_uints[at] = input[(at + {number}) % {INPUT_WORDS}];")
        out.line(f"uint hash = f{FUNCTIONS - 1}(input, &errors, input[0], {', '.join(regions)});")
        with out.block(each_word):
            for region in regions:
                out.line(f"hash = stir(hash, {region}->as_uints[at]);")
        out.line(f"vstore2((uint2)(hash, errors), 0, output + id * {OUTPUT_WORDS});")


def generate(seed: int) -> str:
    out = Writer(seed)
    members = opencl_memory.declare_types(out)
    numbers = ", ".join(f"{edgy_number(out.chance, 64):#x}UL" for _ in range(4))
    out.line(f"constant ulong table[4] = {{{numbers}}};")
    out.line("uint stir(uint hash, ulong x) { return (hash ^ x) * 16777619u + (x >> 32); }")
    for space in SPACES:
        out.line(f"void aim_{space}({space} uchar** at, {space} void* to) {{ *at = to; }}")
    for number in range(FUNCTIONS):
        Function(out, members, number).write()
    write_kernel(out)
    return out.text()
