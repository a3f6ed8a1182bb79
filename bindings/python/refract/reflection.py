"""The types of reflection's JSON, which Refract's docs/reflection.md describes.

A key that would be false, zero or empty may be absent.
"""

from typing import Any, Literal, NotRequired, TypedDict


class Member(TypedDict):
    name: str
    type: int
    offset: int


class DataType(TypedDict):
    kind: Literal["scalar", "vector", "matrix", "array", "struct", "opaque"]
    size: int
    alignment: int
    scalar: NotRequired[str]
    element: NotRequired[int]
    count: NotRequired[int]
    stride: NotRequired[int]
    name: NotRequired[str]
    members: NotRequired[list[Member]]


class Slot(TypedDict):
    kind: str
    set: NotRequired[int]
    index: NotRequired[int]
    offset: NotRequired[int]


class TextureShape(TypedDict):
    dimension: Literal["1d", "2d", "3d", "cube", "buffer"]
    arrayed: bool
    multisampled: bool
    depth: bool
    component: str
    format: NotRequired[str]
    external: NotRequired[bool]


class Resource(TypedDict):
    name: str
    kind: Literal["storage_buffer", "uniform_buffer", "value", "workgroup_memory", "texture",
                  "storage_texture", "sampler"]
    writable: bool
    type: int
    slot: Slot
    group: NotRequired[int]
    binding: NotRequired[int]
    texture: NotRequired[TextureShape]
    comparison: NotRequired[bool]
    declaration: NotRequired[dict[str, Any]]
    part: NotRequired[dict[str, Any]]
    access: NotRequired[str]
    min_binding_size: NotRequired[int]
    sample_type: NotRequired[str]
    sampler_type: NotRequired[str]
    is_dead: NotRequired[bool]
    array_size: NotRequired[int]


class HiddenArgument(TypedDict):
    kind: str
    slot: Slot
    resource: NotRequired[int]
    size: NotRequired[int]
    array: NotRequired[dict[str, Any]]


class StageVariable(TypedDict):
    name: str
    location: int
    type: int
    blend_source: NotRequired[int]
    interpolation: NotRequired[str]
    sampling: NotRequired[str]


class EntryPoint(TypedDict):
    name: str
    target_name: str
    stage: Literal["compute", "vertex", "fragment"]
    needs_safe_math: bool
    resources: list[Resource]
    hidden_arguments: list[HiddenArgument]
    workgroup_size: NotRequired[list[int]]
    kept_workgroup_size: NotRequired[list[dict[str, Any]]]
    early_depth_test: NotRequired[bool]
    subgroup_matrices: NotRequired[list[dict[str, Any]]]
    subgroup_size: NotRequired[int]
    blocks: NotRequired[list[dict[str, Any]]]
    inputs: NotRequired[list[StageVariable]]
    outputs: NotRequired[list[StageVariable]]
    built_in_inputs: NotRequired[list[dict[str, Any]]]
    built_in_outputs: NotRequired[list[dict[str, Any]]]
    sampled_pairs: NotRequired[list[dict[str, Any]]]
    overrides: NotRequired[list[int]]
    attributes: NotRequired[str]
    depth_clamp: NotRequired[str]
    writes_point_size: NotRequired[bool]
    sample_mask: NotRequired[int]


class Override(TypedDict):
    name: str
    type: str
    has_default: bool
    id: NotRequired[int]
    default_value: NotRequired[float]
    value: NotRequired[float]
    bits: NotRequired[int]
    is_kept: NotRequired[bool]
    slot: NotRequired[Slot]


class Reflection(TypedDict):
    version: int
    target: str
    features: list[str]
    entry_points: list[EntryPoint]
    unused_resources: list[Resource]
    types: list[DataType]
    overrides: list[Override]
    constants: NotRequired[list[dict[str, Any]]]
    strings: NotRequired[list[str]]
    constant_data: NotRequired[list[int]]
    program_data: NotRequired[list[int]]
    msl: NotRequired[dict[str, Any]]
    vulkan: NotRequired[dict[str, Any]]
    hlsl: NotRequired[dict[str, Any]]
    glsl: NotRequired[dict[str, Any]]
