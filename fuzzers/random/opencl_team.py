"""OpenCL C whose work-items share memory, and often a word of it."""

import functools
from collections.abc import Sequence

from opencl_expressions import SCALARS
from opencl_program import BUFFERS, STIR
from program import (INPUT_WORDS, INVOCATIONS, OUTPUT_WORDS, SCRATCH_WORDS, UNIFORM_WORDS,
                     WORKGROUP_SIZE, Writer, write_functions)
from team import CELLS, Board, Team

BOARD_WORDS = 3 * CELLS  # Room for the widest cells.
BOARDS = 4
SWAP = "{1} swap_{0}_{1}({0} {1}* at, {1} x) {{ {1} old = *at; *at = x; return old; }}"


def space_of(board: Board) -> str:
    return "local" if board.is_local else "global"


class Function(Team):
    def __init__(self, out: Writer, boards: list[Board], callee: str | None) -> None:
        super().__init__(out, boards, callee)
        self.labels: list[str] = []  # Labels to place at the end of this phase.

    def write(self, name: str, budget: int) -> None:
        with self.out.block(f"uint {name}(local uint* near, global uint* far, uint hash, "
                            "uint pace)"):
            self.out.line("const uint me = get_local_id(0); uint turn; int fuel = 6;")
            self.spend(budget)
            self.out.line("return hash;")

    def call(self, callee: str) -> str:
        return f"hash ^= {callee}(near, far, hash, pace);"

    def ways_out(self) -> list[str]:
        self.labels.append(f"done{len(self.out.lines)}")
        return ["break;", "continue;", f"goto {self.labels[-1]};"]

    def barrier(self, boards: list[Board]) -> str:
        labels, self.labels = "".join(f"{label}: " for label in self.labels), []
        fences = sorted({f"CLK_{space_of(board).upper()}_MEM_FENCE" for board in boards})
        return f"{labels}barrier({' | '.join(fences)});"

    def change_pace(self) -> str:
        board = self.out.pick(self.boards)
        return f"pace ^= {self.load(board, f'pace % {CELLS}')}; {self.barrier([board])}"

    def stir(self, board: Board, value: str) -> str:
        return f"hash = stir(hash, {value});"

    def constant(self, name: str, value: str) -> str:
        return f"const ulong {name} = {value};"

    def load(self, board: Board, index: str) -> str:
        return board.cell(index)

    def store(self, board: Board, index: str, value: str) -> str:
        return f"{board.cell(index)} {self.out.pick(['=', '^='])} ({value}) * 0x100000001UL;"

    def exchange(self, board: Board, index: str, value: str) -> str:
        cell = board.cell(index)
        if board.is_atomic:
            return self.out.pick([f"atomic_xchg(&{cell}, {value})", f"atomic_inc(&{cell})",
                                  f"atomic_cmpxchg(&{cell}, {cell} & ~(hash & 1), {value})"])
        if cell.endswith(".loose"):  # Its address is not aligned.
            return f"{cell} ^= {value}"
        return f"swap_{space_of(board)}_{board.type}(&{cell}, {value})"

    def update(self, board: Board, kind: str, index: str, value: str) -> str:
        return f"atomic_{kind}(&{board.cell(index)}, ({board.type})({value}))"


def declare_board(out: Writer, number: int) -> Board:
    """The first is atomic."""
    space, words = out.pick([("local", "near"), ("global", "far")])
    start, is_local = f"({words} + {number * BOARD_WORDS})", space == "local"
    if number == 0 or out.one_in(6):
        name = out.pick(["int", "uint"])
        return Board(f"(({space} {name}*){start})[@]", name, is_local, is_atomic=True)
    name = str(out.pick(SCALARS))
    if out.one_in(3):
        out.line(f"typedef struct __attribute__((packed)) {{ char first; {name} loose; }} "
                 f"Cell{number}$;")
        return Board(f"(({space} Cell{number}$*){start})[@].loose", name, is_local)
    return Board(f"(({space} {name}*){start})[@]", name, is_local)


@functools.lru_cache(maxsize=1024)
def program(seed: int) -> str:
    out = Writer(seed)
    boards = [declare_board(out, number) for number in range(BOARDS)]
    write_functions(out, lambda callee: Function(out, boards, callee))
    return out.text()


def batch(seeds: Sequence[int]) -> str:
    """Local memory starts as a copy of the end of the group's scratch, and is copied back."""
    out = Writer(0)
    out.line(STIR)
    out.lines += [SWAP.format(space, type) for space in ["local", "global"] for type in SCALARS]
    out.lines += map(program, seeds)
    words = BOARDS * BOARD_WORDS
    with out.block(f"__attribute__((reqd_work_group_size({WORKGROUP_SIZE}, 1, 1)))\n"
                   f"kernel void run({BUFFERS})"):
        out.line(f"local ulong memory[{words // 2}]; local uint* near = (local uint*)memory;")
        # PoCL duplicates all the code after a barrier in a branch, up to the end of the enclosing
        # loop. Running the programs in a loop keeps it from duplicating the later ones.
        with out.block(f"for (uint place = 0; place < {len(seeds)}; ++place)"):
            out.line(f"const uint slice = place * {INVOCATIONS} + get_global_id(0);")
            out.line(f"global uint* far = scratch + (slice - get_local_id(0)) * {SCRATCH_WORDS};")
            out.line(f"uint hash = input[slice * {INPUT_WORDS}], "
                     f"pace = uniforms[place * {UNIFORM_WORDS} + get_group_id(0)];")
            each_word = f"for (uint at = get_local_id(0); at < {words}; at += {WORKGROUP_SIZE})"
            out.line(f"{each_word} near[at] = far[{words} + at];")
            out.line("barrier(CLK_LOCAL_MEM_FENCE);")
            with out.block("switch (place)"):
                for place, seed in enumerate(seeds):
                    out.line(f"case {place}: hash = outer_{seed}(near, far, hash, pace); break;")
            out.line("barrier(CLK_LOCAL_MEM_FENCE);")
            out.line(f"{each_word} far[{words} + at] = near[at];")
            out.line(f"output[slice * {OUTPUT_WORDS}] = hash;")
    return out.text()
