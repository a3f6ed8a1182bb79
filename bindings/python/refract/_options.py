"""The options of a compile. Refract's docs/binding-options.md says what each does."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, TypedDict

import numpy as np

from refract._errors import UsageError

type Language = Literal["wgsl", "wesl", "opencl", "spirv", "msl", "object"]
type Target = Literal["spirv", "spvasm", "msl", "opencl", "wgsl", "hlsl", "glsl", "ir", "object"]
type Binding = tuple[int, int]
"""A group and a binding."""
type VertexBuffer = tuple[Binding, int, Literal["vertex", "instance"],
                          Sequence[tuple[int, str, int]]]
"""A binding, a stride, a step, and each attribute's location, format and offset."""


class Options(TypedDict, total=False):
    """The keywords that `compile`, `check` and `Device.run` take."""

    entry_point: str
    overrides: Mapping[str, float]
    keep_overrides: bool
    definitions: Mapping[str, str | float]
    require_conditions: bool
    packages: Mapping[str, str | os.PathLike[str]]
    extensions: Mapping[str, bool]
    opencl_options: Sequence[str]
    read_file: Callable[[str], str | bytes | None]
    warnings: Literal["on", "off", "as_errors"]
    work_budget: int

    optimization: Literal["none", "default", "full"]
    strip: bool
    source_lines: bool
    validate: bool
    sanitize: bool
    print_at: tuple[int, int, int]
    check_bounds: bool
    zero_workgroup_memory: bool
    bound_loops: bool
    guard_arithmetic: bool

    features: Mapping[str, bool]
    workarounds: Mapping[str, bool]
    vulkan: Literal["1.1", "1.2", "1.3"]
    pointers: Literal["auto", "descriptors", "addresses"]
    split_launches: bool
    shader_model: str
    hlsl_fragment_inputs: Sequence[int]
    glsl_version: Literal["300es", "310es", "450", "auto"]
    msl_version: str
    metal_platform: Literal["macos", "ios"]
    msl_argument_buffers: bool
    msl_arguments_slot: int
    msl_immediate_slot: int
    msl_demote_doubles: bool
    msl_precise_functions: bool
    msl_zero_global_offset: bool

    bindings: Sequence[tuple[Binding, Binding]]
    binding_array_sizes: Sequence[tuple[Binding, int]]
    external_textures: Sequence[tuple[Binding, Binding, Binding]]
    depth_range: Binding
    write_point_size: bool
    sample_mask: int
    vertex_buffers: Sequence[VertexBuffer]


def _as_plain(value: object) -> object:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise UsageError(f"no option takes a value such as {value!r}")


def to_json(options: Options, target: Target | None = None) -> str:
    return json.dumps({"target": target, **options, "read_file": None}, default=_as_plain)
