"""Textures as arrays whose axes are layers, depth, height, width and channels.

An array has only the axes that its texture has, and none for a single channel.
"""

from dataclasses import dataclass

import numpy as np

from refract import _native
from refract._buffers import Array, dtype_of
from refract._errors import UsageError
from refract.reflection import TextureShape


@dataclass(frozen=True)
class Texture:
    """Texels in a format that has WebGPU's name, such as "bgra8unorm".

    A plain array will do where the shader names the format, or the array's dtype implies it.
    """

    texels: Array
    format: str


def _has_layers(shape: TextureShape) -> bool:
    return shape["arrayed"] or shape["dimension"] == "cube"


def _count_axes(shape: TextureShape) -> int:
    return {"1d": 1, "buffer": 1, "3d": 3}.get(shape["dimension"], 2)


def _implied_format(texels: Array, channels: int, shape: TextureShape) -> str:
    if shape["depth"]:
        return "depth32float"
    is_normalized = shape["component"].startswith("f")
    encodings = {"u": "unorm" if is_normalized else "uint",
                 "i": "snorm" if is_normalized else "sint"}
    encoding = encodings.get(texels.dtype.kind, "float")
    if texels.itemsize > (2 if encoding.endswith("norm") else 4) or channels not in (1, 2, 4):
        raise UsageError(f"no format that it can use has {channels} of {texels.dtype} in a texel")
    return f"{'rgba'[:channels]}{8 * texels.itemsize}{encoding}"


def pack(value: object, shape: TextureShape) -> tuple[str, bytes]:
    """Returns the texture's description, in the syntax of `--arg`, and its bytes."""
    texels = np.asarray(value.texels if isinstance(value, Texture) else value)
    axes = _count_axes(shape) + _has_layers(shape)
    if texels.ndim not in (axes, axes + 1):
        raise UsageError(f"it needs {axes} axes and its channels, not the shape {texels.shape}")
    channels = texels.shape[axes] if texels.ndim > axes else 1
    format_ = (value.format if isinstance(value, Texture)
               else shape.get("format") or _implied_format(texels, channels, shape))
    scalar, wanted = _native.describe_format(format_)
    if texels.dtype.newbyteorder("<") != dtype_of(scalar) or channels != wanted:
        raise UsageError(f"a texel of {format_} is {wanted} of {dtype_of(scalar)}, "
                         f"not {channels} of {texels.dtype}")
    size = "x".join(str(side) for side in reversed(texels.shape[:axes]))
    return f"texture:{size}:{format_}", texels.astype(dtype_of(scalar)).tobytes()


def unpack(memory: bytes, size: "_native.TextureSize", shape: TextureShape) -> Array:
    format_, layers, *sides = size
    scalar, channels = _native.describe_format(format_)
    axes = [layers] * _has_layers(shape) + sides[-_count_axes(shape):] + [channels] * (channels > 1)
    return np.frombuffer(memory, dtype_of(scalar)).reshape(axes).copy()
