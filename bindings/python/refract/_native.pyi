from collections.abc import Callable

type Unit = tuple[str, str, bytes]  # A language, a name and a source.
type Reader = Callable[[bytes], bytes | None]
type Argument = tuple[str, str, bytes | None]  # As in native/launch.h.
type TextureSize = tuple[str, int, int, int, int]  # A format, layers, depth, height and width.
type Contents = tuple[bytes, TextureSize | None]

class Device:
    @property
    def name(self) -> str: ...
    @property
    def features(self) -> list[str]: ...
    def launch(
        self, unit: Unit, options: str, reader: Reader | None, grid: dict[str, str],
        supply: Callable[[str, str], list[Argument]]
    ) -> tuple[bytes, bytes, bytes, dict[str, Contents]]:
        """Returns what was printed, the faults, the warnings and the outputs."""

def version() -> str: ...
def answer(only_checks: bool, units: list[Unit], options: str,
           reader: Reader | None) -> tuple[str, bytes]:
    """Returns a reply's JSON and its code."""
def describe_format(name: str, /) -> tuple[str, int]:
    """Returns the scalar type that a texel is stored as, and how many of those it has."""
def list_drivers() -> list[str]: ...
def list_devices(driver: str, /) -> list[str]: ...
def open_device(driver: str, name: str, validate: bool, /) -> Device: ...
