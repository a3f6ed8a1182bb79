"""Copies between NumPy's packed arrays and the padded layout that reflection gives a buffer."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from refract._errors import UsageError
from refract.reflection import DataType

type Array = NDArray[Any]
# A strided view of the scalars in a buffer's bytes, or for a struct, such a view of each member.
type View = Array | dict[str, View]


def dtype_of(scalar: str) -> np.dtype[Any]:
    """Takes reflection's name, such as "f32"."""
    return np.dtype("?" if scalar == "bool" else f"<{scalar[0]}{int(scalar[1:]) // 8}")


def _members_of(value: object) -> Mapping[str, object]:
    if isinstance(value, Mapping):
        return value
    if isinstance(value, (np.ndarray, np.void)) and value.dtype.names:
        return {name: value[name] for name in value.dtype.names}
    raise UsageError("a struct takes a dict or a structured array")


def _convert(value: object, dtype: np.dtype[Any], path: str) -> Array:
    """Rounds to the nearest float, but refuses any other change of a value."""
    given = np.asarray(value)
    # NumPy makes floats of a list whose integers need both an int64 and a uint64.
    if given.dtype.kind == "f" and dtype.kind in "iu" and isinstance(value, (list, tuple)):
        given = np.asarray(value, object)
    elif given.dtype.kind not in "biuf":
        raise UsageError(f"{path} takes numbers that fit {dtype}, not {given.dtype}")
    if given.dtype == dtype:
        return given
    with np.errstate(all="ignore"):
        if dtype.kind == "f":
            changed = np.isinf(given.astype(dtype)) & np.isfinite(given)
        else:
            low, high = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
            wide = given if given.dtype.kind in "iuO" else given.astype(np.longdouble)
            changed = np.logical_not((wide >= low) & (wide < high + 1) & (wide % 1 == 0))
    if np.any(changed):
        raise UsageError(f"{path} has the value {given[changed].flat[0]}, which is no {dtype}")
    return given.astype(dtype)


def _fits(given: tuple[int, ...], wanted: tuple[int, ...]) -> bool:
    """A flat array fits any shape of its size. Otherwise only the first axis may be split."""
    inner = wanted[1:]
    return math.prod(given) == math.prod(wanted) and (
        len(given) <= 1 or given[len(given) - len(inner):] == inner)


def _write(view: View, value: object, path: str) -> None:
    if isinstance(view, dict):
        members = _members_of(value)
        if members.keys() != view.keys():
            raise UsageError(f"{path} has the members {', '.join(view)}, "
                             f"not {', '.join(map(str, members))}")
        for name, part in view.items():
            _write(part, members[name], f"{path}.{name}")
        return
    converted = _convert(value, view.dtype, path)
    if not _fits(converted.shape, view.shape):
        raise UsageError(f"{path} needs the shape {view.shape}, not {converted.shape}")
    view[...] = converted.reshape(view.shape)


def _read(view: View, packed: Array) -> None:
    if isinstance(view, dict):
        for name, part in view.items():
            _read(part, packed[name])
    else:
        packed[...] = view


class Layout:
    """One reflected type. A value or its bytes give the length of a runtime-sized array."""

    def __init__(self, types: list[DataType], root: int) -> None:
        self._types = types
        self._root = root
        # Only the root, or the last member of a struct, can be runtime-sized.
        self._path: list[str] = []
        self._offset = 0
        last = types[root]
        while last.get("members"):
            member = last["members"][-1]
            self._path.append(member["name"])
            self._offset += member["offset"]
            last = types[member["type"]]
        self._open = last if last["kind"] == "array" and last["count"] == 0 else None

    def pack(self, value: object) -> bytes:
        count = self._count_elements(value)
        size = self._offset + count * self._open["stride"] if self._open else 0
        memory = bytearray(max(size, self._types[self._root]["size"]))
        _write(self._view(memory, self._root, count), value, "it")
        return bytes(memory)

    def unpack(self, memory: bytes, given: object) -> Array:
        """The result has the shape of the value that was `given`, if that was an array."""
        count = (len(memory) - self._offset) // self._open["stride"] if self._open else 0
        packed = np.zeros((), self._packed_dtype(self._root, count))
        _read(self._view(memory, self._root, count), packed)
        has_shape = isinstance(given, np.ndarray) and given.size == packed.size
        return packed.reshape(np.asarray(given).shape) if has_shape else packed

    def _count_elements(self, value: object) -> int:
        if self._open is None:
            return 0
        for name in self._path:
            value = _members_of(value).get(name, ())
        # Any one member of the elements tells how many there are.
        element = self._packed_dtype(self._open["element"], 0)
        per_element = math.prod(element.shape)
        while element.base.names and (isinstance(value, Mapping) or np.size(np.asarray(value))):
            name = element.base.names[0]
            if name not in _members_of(value):
                raise UsageError(f"its elements need the member {name}")
            value, element = _members_of(value)[name], element.base[name]
            per_element *= math.prod(element.shape)
        if np.asarray(value).size == 0:
            raise UsageError("its array needs at least one element")
        return -(-np.asarray(value).size // per_element)

    def _packed_dtype(self, index: int, count: int) -> np.dtype[Any]:
        type_ = self._types[index]
        if type_["kind"] == "scalar":
            return dtype_of(type_["scalar"])
        if type_["kind"] == "opaque":
            return np.dtype((np.uint8, (type_["size"],)))
        if type_["kind"] == "struct":
            return np.dtype([(member["name"], self._packed_dtype(member["type"], count))
                             for member in type_["members"]])
        element = self._packed_dtype(type_["element"], count)
        return np.dtype((element.base, (type_["count"] or count, *element.shape)))

    def _view(self, memory: bytes | bytearray, index: int, count: int, offset: int = 0,
              shape: tuple[int, ...] = (), strides: tuple[int, ...] = ()) -> View:
        type_ = self._types[index]
        if type_["kind"] == "scalar":
            return np.ndarray(shape, dtype_of(type_["scalar"]), memory, offset, strides)
        if type_["kind"] == "opaque":
            return np.ndarray((*shape, type_["size"]), np.uint8, memory, offset, (*strides, 1))
        if type_["kind"] == "struct":
            return {member["name"]: self._view(memory, member["type"], count,
                                               offset + member["offset"], shape, strides)
                    for member in type_["members"]}
        return self._view(memory, type_["element"], count, offset,
                          (*shape, type_["count"] or count), (*strides, type_["stride"]))
