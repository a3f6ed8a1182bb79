"""Sources, and the calls that compile and check them."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Unpack

from refract import _native
from refract._errors import CompileError, Diagnostic, UnsupportedError, UsageError
from refract._options import Language, Options, Target, to_json
from refract.reflection import Reflection

_EXTENSIONS: dict[str, Language] = {".wgsl": "wgsl", ".wesl": "wesl", ".cl": "opencl",
                                    ".spv": "spirv", ".metal": "msl", ".msl": "msl",
                                    ".ro": "object"}
_DIAGNOSTIC_KEYS = {each.name for each in fields(Diagnostic)}


@dataclass(frozen=True)
class Source:
    """A program. Its name is shown in diagnostics, and headers and imports are found from it."""

    text: str | bytes
    language: Language = "wgsl"
    name: str = "<source>"

    @staticmethod
    def read(path: str | os.PathLike[str], language: Language | None = None) -> "Source":
        """Reads a file. By default, its extension gives its language."""
        language = language or _EXTENSIONS.get(Path(path).suffix.lower())
        if language is None:
            raise UsageError(f"cannot tell the language of '{os.fspath(path)}' from its "
                             "extension; use Source.read(path, language)")
        return Source(Path(path).read_bytes(), language, os.fspath(path))


type SourceLike = Source | str | bytes | os.PathLike[str]
"""A string is WGSL, bytes are SPIR-V, and a path is a file to read."""


@dataclass(frozen=True)
class Compiled:
    """The result of a compile. Its diagnostics are warnings and their notes."""

    code: bytes = field(repr=False)
    reflection: Reflection = field(repr=False)
    diagnostics: list[Diagnostic]
    included_files: list[str]
    target_version: int

    @property
    def text(self) -> str:
        """The code of a target that is text."""
        if self.reflection["target"] in ("spirv", "object"):
            raise UsageError(f"the target '{self.reflection['target']}' is binary; use .code")
        return self.code.decode()


def _encode(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else text


def unit_of(source: SourceLike) -> "_native.Unit":
    if isinstance(source, (str, bytes)):
        source = Source(source, "wgsl" if isinstance(source, str) else "spirv")
    elif not isinstance(source, Source):
        source = Source.read(source)
    return source.language, source.name, _encode(source.text)


@contextmanager
def reader_of(options: Options) -> Iterator["_native.Reader | None"]:
    """The compiler would turn an exception of `read_file` into a diagnostic, so we keep it."""
    read_file = options.get("read_file")
    failures: list[BaseException] = []

    def read(path: bytes) -> bytes | None:
        assert read_file is not None
        try:
            text = None if failures else read_file(os.fsdecode(path))
            return None if text is None else _encode(text)
        except BaseException as failure:
            failures.append(failure)
            return None

    try:
        yield None if read_file is None else read
    finally:
        if failures:
            raise failures[0]


def read_reply(text: str, code: bytes = b"", lack: str = "") -> Compiled:
    """Raises the exception for a compile that failed."""
    reply = json.loads(text)
    diagnostics = [Diagnostic(**{key: each[key] for key in each.keys() & _DIAGNOSTIC_KEYS})
                   for each in reply["diagnostics"]]
    if reply["status"] == "ok":
        return Compiled(code, reply["reflection"], diagnostics, reply["included_files"],
                        reply["target_version"])
    if lack:
        raise UnsupportedError(reply["messages"] + lack, diagnostics)
    error = UsageError if reply["status"] == "invalid_options" else CompileError
    raise error(reply["messages"].rstrip("\n"), diagnostics)


def compile(source: SourceLike | Sequence[SourceLike], target: Target = "spirv",
            **options: Unpack[Options]) -> Compiled:
    """Compiles a source, or links a list of OpenCL C sources and objects.

    Raises a CompileError if the source is wrong, and a UsageError if an option is.
    """
    sources = [source] if isinstance(source, (Source, str, bytes, os.PathLike)) else source
    units = [unit_of(each) for each in sources]
    with reader_of(options) as reader:
        reply = _native.answer(False, units, to_json(options, target), reader)
    return read_reply(*reply)


def check(source: SourceLike, **options: Unpack[Options]) -> list[Diagnostic]:
    """Checks a source without regard to any target, and returns its warnings.

    It raises what `compile` does.
    """
    with reader_of(options) as reader:
        reply = _native.answer(True, [unit_of(source)], to_json(options), reader)
    return read_reply(*reply).diagnostics
