#!/usr/bin/env python3
"""Gives every name that a target might know to everything that a source can name.

The names come from the compilers' headers and macros, and from our own writers. The output must
pass the target's checks. Types are what clash most, so they get every name, and the other roles a
share each. SPIR-V has no reserved names, so it is only run.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCES = HERE.parent.parent / "src"
POCL = Path("/usr/share/pocl/include")

# These differ only once they are renamed, or are not ASCII.
AWKWARD = """half half_ half__ half_1 my_M_PI M_PI my_my_M_PI x x_1 x_1_1 x_ _x __x ___x _X X __X
    __FILE__ FILE__ _Bool Bool _1 __1 v1 é uc3a9 _é É 变量 ue58f98ue9878f Δt a$b a_b $A $$LINE$$
    rf_ rf my_rf_ rf_global_id rf_padding0 rf_array2_uint rf_fence main main_ tmp tmp_1 at table
    arguments in out started""".split() + ["long" * 40 + end for end in "ab"]

# What a program cannot declare at its outermost scope.
NEEDED_IN_WGSL = {"private", "storage", "read_write"}
BUILTIN = r"__(builtin|atomic|c11|opencl|sync)_|__u?int128_t"


def identifiers(text: str) -> set[str]:
    return set(re.findall(r"\b[A-Za-z_]\w*", text, re.ASCII))


def harvest(files: Iterable[Path]) -> set[str]:
    text = "\n".join(file.read_text(errors="replace") for file in files if file.is_file())
    return identifiers(re.sub(r"//.*|/\*[\s\S]*?\*/", "", text))


def clang_names(llvm: Path) -> set[str]:
    """Keywords, and the macros that are defined for the devices of some drivers."""
    table = (llvm / "include/clang/Basic/TokenKinds.def").read_text()
    names = set(re.findall(r"^\w*(?:KEYWORD|ALIAS|OPERATOR)\(\"?(\w+)", table, re.MULTILINE))
    for flags in ("-xcl -target spir64", "-xcl -target nvptx64", "-xcl -cl-std=CL3.0", "-xc++"):
        macros = subprocess.check_output([llvm / "bin/clang", *flags.split(), "-dM", "-E", "-"],
                                         input="", text=True)
        names.update(re.findall(r"#define (\w+)", macros))
    return names


def thin_out(names: set[str]) -> list[str]:
    """Keeps one of the names that differ only in numbers or rounding, such as convert_int2_rte."""
    families = {re.sub(r"(?<=[a-z])(2|3|4|8|16)(?=_|$)|_rt[enpz]$|_sat", "", name)
                if re.match("_cl_|convert_|vstore|vload|as_", name) else name: name
                for name in sorted(names)}
    return sorted(families.values())


@dataclass
class Role:
    """How a program gets a 1 by way of a name, which '?' stands for. Ours start with 'zz'."""
    declaration: str
    use: str  # Adds the 1 to zz.
    at_program_scope: bool = True


WGSL_ROLES = {
    "variable": Role("", "{ var ? = 1u; zz += ?; }", False),
    "parameter": Role("fn zz_?(?: u32) -> u32 { return ?; }", "zz += zz_?(1);", False),
    "member": Role("struct zz_? { ?: u32 }", "{ var zzs = zz_?(1); zz += zzs.?; }", False),
    "global": Role("var<private> ? = 1u;", "zz += ?;"),
    "function": Role("fn ?() -> u32 { return 1; }", "zz += ?();"),
    "type": Role("struct ? { zz: u32 }", "{ var zzs = ?(1); zz += zzs.zz; }"),
    "entry point": Role("@compute @workgroup_size(1) fn ?() {}", "zz += 1;"),
}
OPENCL_ROLES = {
    "variable": Role("", "{ volatile unsigned ? = 1; zz += ?; }", False),
    "parameter": Role("unsigned zz_?(unsigned ?) { return ?; }", "zz += zz_?(1);", False),
    "member": Role("struct zz_? { unsigned ?; };",
                   "{ struct zz_? zzs[2] = {1, 1}; zz += zzs[*zzout].?; }", False),
    "global": Role("__constant unsigned ?[] = {0, 1};", "zz += ?[*zzout];"),
    "function": Role("unsigned ?(void) { return 1; }", "zz += ?();"),
    "type": Role("struct ? { unsigned zz; };",
                 "{ struct ? zzs[2] = {1, 1}; zz += zzs[*zzout].zz; }", False),
    "entry point": Role("__kernel void ?(void) {}", "zz += 1;"),
}


def fill(template: str, names: list[str]) -> str:
    return "".join(template.replace("?", name) + "\n" for name in names)


def wgsl_program(names: list[str], role: Role) -> str:
    return (fill(role.declaration, names) +
            "@group(0) @binding(0) var<storage, read_write> zzout: u32;\n"
            "@compute @workgroup_size(1) fn zzmain() {\nvar zz = 0u;\n" +
            fill(role.use, names) + "zzout = zz;\n}\n")


def opencl_program(names: list[str], role: Role) -> str:
    return (fill("#undef ?", names) + fill(role.declaration, names) +
            "__kernel void zzmain(__global unsigned* zzout) {\nunsigned zz = 0;\n" +
            fill(role.use, names) + "*zzout = zz;\n}\n")


class Tester:
    def __init__(self, refract: Path, folder: Path, run: bool) -> None:
        self.refract = refract
        self.folder = folder
        self.run = run
        self.failures = 0

    def call(self, *words: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.refract, *words], cwd=self.folder, capture_output=True,
                              text=True, errors="replace")

    def fail(self, what: str, details: str) -> None:
        self.failures += 1
        print(f"FAIL {what}\n{details[:3000]}")

    def legal_in_wgsl(self, names: list[str]) -> list[str]:
        """Less the keywords, and the one type that the programs need."""
        words = identifiers((SOURCES / "frontend/wgsl/syntax/token.cc").read_text())
        suspects = [name for name in names if name in words]
        for name in suspects:
            (self.folder / f"{name}.wgsl").write_text(f"const {name} = 1;")
        errors = self.call("check", *(f"{name}.wgsl" for name in suspects)).stderr
        refused = {"_", "u32", *re.findall(r"^(\w+)\.wgsl:", errors, re.MULTILINE)}
        return [name for name in names
                if name not in refused and "$" not in name and not name.startswith("__")]

    def legal_in_opencl(self, names: list[str]) -> list[str]:
        """Less the keywords and what cannot be undefined."""
        (self.folder / "ask.cl").write_text(
            fill("#undef ?\n#if __is_identifier(?)\n__kernel void zz_?(void) {}\n#endif",
                 [name for name in names if name not in ("defined", "__is_identifier")]))
        report = self.call("compile", "ask.cl", "--to", "ir", "-o", "output", "--reflect", "-")
        return [entry["name"][3:] for entry in json.loads(report.stdout)["entry_points"]]

    def test(self, title: str, file: str, count: int) -> None:
        for target in ("opencl", "msl"):
            done = self.call("compile", file, "-w", "--to", target, "--validate", "-o", "output")
            if done.returncode != 0:
                self.fail(f"{title}, to {target}", done.stderr)
                return
        for driver in ("vulkan", "opencl", "metal-cpu") if self.run else ():
            done = self.call("run", file, "-w", "--driver", driver, "--entry", "zzmain",
                             "--arg", "zzout=1", "--print", "zzout")
            if done.stdout != f"zzout = {count}\n":
                self.fail(f"{title}, on {driver}", done.stdout + done.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("refract", type=Path)
    parser.add_argument("llvm", type=Path, help="such as /usr/lib/llvm-22")
    parser.add_argument("clang_headers", type=Path, help="the folder of opencl-c.h")
    parser.add_argument("--all", action="store_true", help="give every role every name")
    parser.add_argument("--run", action="store_true", help="also run on each driver")
    args = parser.parse_args()

    opencl = harvest([*args.clang_headers.glob("opencl-c*.h"),
                      SOURCES / "frontend/opencl/refract-prelude.cl"])
    others = harvest([*POCL.glob("*.h"), *(SOURCES / "metal_standin/include").rglob("*"),
                      *(SOURCES / "runtime/metal_cpu/kernel_side").glob("*"),
                      *(SOURCES / "backend").glob("*/reserved_*.cc")])
    names = thin_out(opencl | others | clang_names(args.llvm) | set(AWKWARD))

    with tempfile.TemporaryDirectory() as folder:
        tester = Tester(args.refract.resolve(), Path(folder), args.run)
        taken_in_opencl = {"main", *opencl, *(name for name in names if re.match(BUILTIN, name))}
        languages = (
            ("names.wgsl", WGSL_ROLES, wgsl_program, tester.legal_in_wgsl(names), NEEDED_IN_WGSL),
            ("names.cl", OPENCL_ROLES, opencl_program, tester.legal_in_opencl(names),
             taken_in_opencl))
        for file, roles, write_program, legal, taken in languages:
            print(f"{file}: {len(legal)} names")
            assert len(legal) > 2000
            for index, (title, role) in enumerate(roles.items()):
                share = {*legal[index::4 * len(roles)], *AWKWARD}
                chosen = [name for name in legal
                          if (args.all or title == "type" or name in share)
                          and not (role.at_program_scope and name in taken)]
                (tester.folder / file).write_text(write_program(chosen, role))
                tester.test(f"{file}, {title}", file, len(chosen))
        return 1 if tester.failures else 0


if __name__ == "__main__":
    sys.exit(main())
