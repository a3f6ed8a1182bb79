"""WGSL whose invocations share workgroup and storage memory."""

import functools
from collections.abc import Sequence

from program import (INVOCATIONS, SCRATCH_WORDS, UNIFORM_WORDS, WORKGROUP_SIZE, WORKGROUPS, Writer,
                     write_functions)
from team import CELLS, Board, Team
from wgsl_program import BINDINGS

PRELUDE = f"""\
{BINDINGS}
var<private> me: u32;
fn stir(hash: u32, x: u32) -> u32 {{ return (hash ^ x) * 16777619 + (hash >> 15); }}
"""
SWAP = ("fn swap_{0}_{2}(at: ptr<{0}, {2}{1}>, x: {2}) -> {2} "
        "{{ let old = *at; *at = x; return old; }}")
COMPARE_AND_SWAP = """\
fn compare_{0}_{2}(at: ptr<{0}, atomic<{2}>{1}>, x: {2}) -> {2} {{
  let guess = atomicLoad(at) & ~(x & 1);
  loop {{
    let result = atomicCompareExchangeWeak(at, guess, x);
    if result.exchanged || result.old_value != guess {{ return result.old_value; }}
  }}
}}"""


def space_of(board: Board) -> str:
    return "workgroup" if board.is_local else "storage"


def convert(board: Board, value: str) -> str:
    return f"({value}) % 2 == 0" if board.type == "bool" else f"{board.type}({value})"


def to_word(board: Board, value: str) -> str:
    return f"u32({value}{'.z' * (board.type == 'vec3u')})"


class Function(Team):
    def write(self, name: str, budget: int) -> None:
        with self.out.block(f"fn {name}(group: u32, first_hash: u32, first_pace: u32) -> u32"):
            self.out.line("var hash = first_hash; var pace = first_pace; "
                          "var turn = 0u; var fuel = 6;")
            self.spend(budget)
            self.out.line("return hash;")

    def call(self, callee: str) -> str:
        return f"hash ^= {callee}(group, hash, pace);"

    def ways_out(self) -> list[str]:
        return ["break;", "continue;"]

    def barrier(self, boards: list[Board]) -> str:
        return " ".join(sorted({f"{space_of(board)}Barrier();" for board in boards}))

    def change_pace(self) -> str:
        board = self.out.pick([board for board in self.boards if board.is_local])
        cell = board.cell(f"pace % {CELLS}")
        return f"pace += {to_word(board, f'workgroupUniformLoad(&{cell})')};"

    def stir(self, board: Board, value: str) -> str:
        return f"hash = stir(hash, {to_word(board, value)});"

    def constant(self, name: str, value: str) -> str:
        return f"let {name} = {value};"

    def load(self, board: Board, index: str) -> str:
        cell = board.cell(index)
        return f"atomicLoad(&{cell})" if board.is_atomic else cell

    def store(self, board: Board, index: str, value: str) -> str:
        if board.is_atomic:
            return f"{self.update(board, 'store', index, value)};"
        return f"{board.cell(index)} {self.out.pick(['=', '|='])} {convert(board, value)};"

    def exchange(self, board: Board, index: str, value: str) -> str:
        if board.is_atomic and self.out.one_in(2):
            return self.update(board, "exchange", index, value)
        helper = f"{'compare' if board.is_atomic else 'swap'}_{space_of(board)}_{board.type}"
        return f"{helper}(&{board.cell(index)}, {convert(board, value)})"

    def update(self, board: Board, kind: str, index: str, value: str) -> str:
        return f"atomic{kind.title()}(&{board.cell(index)}, {convert(board, value)})"


def declare_boards(out: Writer) -> list[Board]:
    """The first is atomic. The last lies in the padding of the one before, and they are local if
    the others are not."""
    def declare(name: str, type: str, is_local: bool) -> str:
        if is_local:
            out.line(f"var<workgroup> {name}$: {type};")
            return f"{name}$"
        members.append(f"{name}: {type}")
        return f"scratch.teams$[group].boards.{name}"

    members = ["unused: u32"]
    local = [out.one_in(2), out.one_in(2)]
    local.append(not any(local) or out.one_in(2))
    counter = out.pick(["u32", "i32"])
    plain, second = (out.pick(["u32", "i32", *["bool"] * is_local]) for is_local in local[1:])
    out.line(f"struct Pair$ {{ first: vec3u, second: {second} }}")
    counters = declare("counters", f"array<atomic<{counter}>, {CELLS}>", local[0])
    grid = declare("grid", f"array<array<{plain}, 2>, {CELLS // 2}>", local[1])
    pairs = declare("pairs", f"array<Pair$, {CELLS}>", local[2])
    out.line(f"struct Boards$ {{ {', '.join(members)} }}")
    out.line(f"struct Team$ {{ @size({4 * SCRATCH_WORDS * WORKGROUP_SIZE}) boards: Boards$ }}")
    return [Board(f"{counters}[@]", counter, local[0], is_atomic=True),
            Board(f"{grid}[@ / 2][@ % 2]", plain, local[1]),
            Board(f"{pairs}[@].first", "vec3u", local[2]),
            Board(f"{pairs}[@].second", second, local[2])]


@functools.lru_cache(maxsize=1024)
def program(seed: int) -> str:
    """Workgroup memory starts as zeros, and ends in the hash."""
    out = Writer(seed)
    boards = declare_boards(out)
    write_functions(out, lambda callee: Function(out, boards, callee))
    reader = Function(out, boards, None)
    with out.block("fn main$(group: u32, first_hash: u32, pace: u32) -> u32"):
        out.line("var hash = outer$(group, first_hash, pace);")
        with out.block(f"for (var at = me; at < {CELLS}; at += {WORKGROUP_SIZE})"):
            for board in boards:
                if board.is_local:
                    out.line(reader.stir(board, reader.load(board, "at")))
        out.line("return hash;")
    return out.text()


def batch(seeds: Sequence[int]) -> str:
    out = Writer(0)
    out.line(PRELUDE)
    for space, access in [("workgroup", ""), ("storage", ", read_write")]:
        types = ["u32", "i32", "vec3u", *["bool"] * (space == "workgroup")]
        out.lines += [SWAP.format(space, access, type) for type in types]
        out.lines += [COMPARE_AND_SWAP.format(space, access, type) for type in types[:2]]
    out.lines += map(program, seeds)
    out.line(f"alias Uniforms = array<array<vec4u, {UNIFORM_WORDS // 4}>, {len(seeds)}>;")
    with out.block("struct Scratch"):
        for seed in seeds:
            out.line(f"teams_{seed}: array<Team_{seed}, {WORKGROUPS}>,")
    with out.block(f"@compute @workgroup_size({WORKGROUP_SIZE})\n"
                   "fn run(@builtin(workgroup_id) group: vec3u, "
                   "@builtin(local_invocation_index) index: u32)"):
        out.line("me = index; _ = &scratch;")
        # PoCL duplicates all the code after a barrier in a branch, up to the end of the enclosing
        # loop. Running the programs in a loop keeps it from duplicating the later ones.
        with out.block(f"for (var place = 0u; place < {len(seeds)}; place++)"):
            out.line(f"let slice = place * {INVOCATIONS} + group.x * {WORKGROUP_SIZE} + me;")
            out.line("var hash = input[slice][0]; let pace = uniforms[place][group.x].x;")
            with out.block("switch place"):
                for place, seed in enumerate(seeds):
                    out.line(f"case {place} {{ hash = main_{seed}(group.x, hash, pace); }}")
                out.line("default {}")
            out.line("output[slice][0] = hash;")
    return out.text()
