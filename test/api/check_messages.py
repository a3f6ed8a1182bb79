#!/usr/bin/env python3
"""Checks that no message of the library or the OpenCL driver names a flag of the command."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Only the command links these folders.
PARTS_OF_THE_COMMAND = {"host", "expect"}

# Comments and characters are matched too, so that a quote in one does not start a string.
TOKEN = re.compile(r"""//[^\n]*|/\*.*?\*/|'(?:\\.|[^'\\\n])'|"((?:\\.|[^"\\\n])*)\"""", re.DOTALL)
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]+")


def strings_in(path: Path) -> list[str]:
    return [text for text in TOKEN.findall(path.read_text()) if text]


def main() -> int:
    flags = {flag for text in strings_in(ROOT / "tools/refract/command_line.cc")
             for flag in FLAG.findall(text)}
    assert "--override" in flags, "the command's flags were not found"
    flags.remove("--version")  # We pass it to other programs.
    findings = [f"{path.relative_to(ROOT)}: a string names {flag}: {text}"
                for path in sorted((ROOT / "src").rglob("*"))
                if path.suffix in (".cc", ".h")
                and path.relative_to(ROOT / "src").parts[0] not in PARTS_OF_THE_COMMAND
                for text in strings_in(path) for flag in FLAG.findall(text) if flag in flags]
    print("\n".join(findings))
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
