"""Diagnostics, and the exceptions that carry them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Diagnostic:
    """An error, a warning or a note. Lines and columns start at 1, and columns count bytes.

    The line is 0 if the problem has no place in the source.
    """

    severity: Literal["error", "warning", "note"]
    code: str
    message: str
    detail: str = ""
    file: str = ""
    line: int = 0
    column: int = 0
    length: int = 0
    source_line: str = ""
    end_line: int = 0
    end_column: int = 0


class Error(Exception):
    """The base of Refract's exceptions. One from the compiler has diagnostics."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


class CompileError(Error):
    """The source could not be compiled."""


class UsageError(Error, ValueError):
    """An option or an argument is wrong."""


class DriverError(Error):
    """The driver is missing, or it failed."""


class UnsupportedError(DriverError):
    """The device lacks a feature or a capacity that the kernel needs."""


class LaunchError(Error):
    """The kernel reported a fault: a failed assertion, or a finding of the sanitizer."""

    printed = ""
    """What the kernel printed in that launch."""
