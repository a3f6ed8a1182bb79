"""Runs kernels."""

import threading
import warnings
from collections.abc import Mapping, Sequence
from typing import Unpack

import numpy as np

from refract import _native, _textures
from refract._buffers import Array, Layout
from refract._compiler import Compiled, SourceLike, read_reply, reader_of, unit_of
from refract._errors import Diagnostic, DriverError, LaunchError, UsageError
from refract._options import Options, to_json
from refract.reflection import Reflection, Resource

type Extent = int | Sequence[int]
"""One to three numbers, starting with x."""


def drivers() -> list[str]:
    """Names all drivers, whether or not they are installed. The default is first."""
    return _native.list_drivers()


def devices(driver: str) -> list[str]:
    """Names a driver's devices. There are none if it is not installed."""
    try:
        return _native.list_devices(driver)
    except DriverError:
        return []


class Outputs(dict[str, Array]):
    """A new array for each argument that the kernel could write, by its name."""

    printed: str
    """What the kernel printed."""
    diagnostics: list[Diagnostic]
    """The compiler's warnings."""


def _resource_named(name: str, reflection: Reflection) -> Resource:
    resources = reflection["entry_points"][0]["resources"] + reflection["unused_resources"]
    for resource in resources:
        if resource["name"] == name:
            return resource
    names = ", ".join(resource["name"] for resource in resources) or "none"
    raise UsageError(f"no argument is called '{name}'; there are: {names}")


def _pack(name: str, value: object, reflection: Reflection) -> "_native.Argument":
    if value is None or isinstance(value, str):
        return name, "null" if value is None else value, None
    resource = _resource_named(name, reflection)
    try:
        if "texture" in resource:
            return name, *_textures.pack(value, resource["texture"])
        if resource["kind"] in ("sampler", "workgroup_memory"):
            raise UsageError('it takes a string, such as "sampler:linear" or "local:256"')
        if isinstance(value, (bytes, bytearray, memoryview)):
            return name, "", bytes(value)
        return name, "", Layout(reflection["types"], resource["type"]).pack(value)
    except ValueError as error:
        raise UsageError(f"argument '{name}': {error}") from None


def _unpack(name: str, contents: "_native.Contents", given: object,
            reflection: Reflection) -> Array:
    resource = _resource_named(name, reflection)
    memory, texture_size = contents
    if texture_size:
        return _textures.unpack(memory, texture_size, resource["texture"])
    return Layout(reflection["types"], resource["type"]).unpack(memory, given)


class Device:
    """A device of one driver. Threads may share it, and then take turns."""

    def __init__(self, driver: str | None = None, name: str = "", *,
                 validate: bool = False) -> None:
        """Opens the device with `name` in its name, or else the driver's fastest.

        With `validate`, a report of Vulkan's validation layer is a DriverError.
        """
        self.driver = driver or drivers()[0]
        self._native = _native.open_device(self.driver, name, validate)
        self._lock = threading.RLock()
        self.name = self._native.name
        self.features = frozenset(self._native.features)

    def __repr__(self) -> str:
        return f"Device({self.driver!r}, {self.name!r})"

    def run(self, source: SourceLike, arguments: Mapping[str, object] | None = None, *,
            workgroups: Extent | None = None, global_size: Extent | None = None,
            local_size: Extent | None = None, global_offset: Extent | None = None,
            **options: Unpack[Options]) -> Outputs:
        """Compiles a compute entry point, and launches it once. The arguments are not changed.

        Give `workgroups` or `global_size`; by default there is one workgroup. An argument is an
        array, a number, a dict for a struct, a Texture, raw bytes, None for a null pointer, or a
        string as `refract run --arg` takes it.
        """
        if "target" in options:
            raise UsageError("a launch takes no target, since the driver decides it")
        given = arguments or {}
        sizes = {"workgroups": workgroups, "global": global_size, "local": local_size,
                 "offset": global_offset}
        grid = {key: ",".join(map(str, np.ravel(size)))
                for key, size in sizes.items() if size is not None}
        compiled: list[Compiled] = []

        def supply(reply: str, lack: str) -> "list[_native.Argument]":
            compiled.append(read_reply(reply, lack=lack))
            return [_pack(name, value, compiled[0].reflection) for name, value in given.items()]

        with self._lock, reader_of(options) as reader:
            *reports, written = self._native.launch(unit_of(source), to_json(options), reader,
                                                    grid, supply)
        printed, faults, losses = (report.decode(errors="replace") for report in reports)
        if faults:
            error = LaunchError((losses + faults).rstrip("\n"), compiled[0].diagnostics)
            error.printed = printed
            raise error
        if losses:
            warnings.warn(losses.rstrip("\n"), RuntimeWarning, stacklevel=2)
        outputs = Outputs({name: _unpack(name, contents, given.get(name), compiled[0].reflection)
                           for name, contents in written.items()})
        outputs.printed = printed
        outputs.diagnostics = compiled[0].diagnostics
        return outputs
