from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import refract


def shader(type_: str, body: str = "_ = &data;", declarations: str = "") -> str:
    return f"""{declarations}
        @group(0) @binding(0) var<storage, read_write> data: {type_};
        @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {{
          let i = id.x;
          {body}
        }}"""


def test_every_driver_runs_padded_structs(any_device: refract.Device) -> None:
    body = "data[i].place += step.by * f32(step.times); data[i].id += i;"
    source = shader("array<Body>", body, """
        struct Body { id: u32, place: vec3f }
        struct Step { times: i32, by: vec3f }
        @group(0) @binding(1) var<uniform> step: Step;""")
    bodies = np.array([([1, 2, 3], 10), ([4, 5, 6], 20)], [("place", "f8", 3), ("id", "i8")])
    outputs = any_device.run(source, {"data": bodies, "step": {"by": [1, 0, 0.5], "times": -2}},
                             workgroups=2)
    assert list(outputs) == ["data"]
    assert_array_equal(outputs["data"]["place"], [[-1, 2, 2], [2, 5, 5]])
    assert_array_equal(outputs["data"]["id"], np.array([10, 21], np.uint32), strict=True)
    assert_array_equal(bodies["id"], [10, 20])


def test_opencl_c_takes_values_local_memory_and_null(device: refract.Device) -> None:
    source = refract.Source("""
        kernel void k(global ulong* out, local ulong* shared, global const int* none, ulong add) {
          shared[get_local_id(0)] = out[get_local_id(0)] + add + get_global_id(0);
          barrier(CLK_LOCAL_MEM_FENCE);
          out[get_local_id(0)] = shared[1 - get_local_id(0)] + (none != 0);
          if (get_local_id(0) == 0) printf("%d items\\n", (int)get_global_size(0));
        }""", "opencl")
    outputs = device.run(source, {"out": [2**63 + 1, 1], "shared": "local:16", "none": None,
                                  "add": 100}, global_size=2, local_size=2, global_offset=10)
    assert outputs["out"].tolist() == [112, 2**63 + 111]
    assert outputs.printed == "2 items\n"


@pytest.mark.parametrize("type_, body, given, expected", [
    ("u32", "data += 1;", 4, 5),
    ("array<i32>", "data[1] = 9;", np.arange(6).reshape(2, 3).T, [[0, 9], [1, 4], [2, 5]]),
    ("array<vec3f>", "data[1] = data[0].zyx;", [[1, 2, 3], [0, 0, 0]], [[1, 2, 3], [3, 2, 1]]),
    ("array<vec3f>", "data[1].x = 7;", np.zeros(6, ">f4"), [0, 0, 0, 7, 0, 0]),
    ("mat2x3f", "data[1][0] = data[0][2];", [[1, 2, 3], [4, 5, 6]], [[1, 2, 3], [3, 5, 6]]),
    ("array<vec2u>", "data[1].y = 3;", "zeros:2", [[0, 0], [0, 3]]),
    ("array<u32>", "data[0] += 1;", b"\x01\x01\x00\x00", [258]),
    ("array<f32>", "", [np.inf, 0.1], [np.inf, np.float32(0.1)])])
def test_shapes(device: refract.Device, type_: str, body: str, given: object,
                expected: Any) -> None:
    result = device.run(shader(type_, body), {"data": given})["data"]
    assert result.tolist() == expected


def test_a_struct_ends_in_an_open_array(device: refract.Device) -> None:
    source = shader("List", "atomicAdd(&data.count, arrayLength(&data.items));", """
        struct Item { v: vec2f }
        struct List { count: atomic<u32>, items: array<Item> }""")
    items = np.arange(6).reshape(3, 2)
    result = device.run(source, {"data": {"count": 1, "items": {"v": items}}}, workgroups=(2, 2))
    assert result["data"]["count"] == 13
    assert_array_equal(result["data"]["items"]["v"], items)
    assert device.run(source, result)["data"]["count"] == 16


@pytest.mark.parametrize("type_, given, message", [
    ("array<u32>", [1, -1], "the value -1, which is no uint32"),
    ("array<i32>", np.array([1.5]), "the value 1.5"),
    ("array<i32>", np.array([2**31], np.float32), "which is no int32"),
    ("array<i32>", [float("nan")], "the value nan"),
    ("array<f32>", [1e300], "which is no float32"),
    ("array<f32>", [1j], "takes numbers"),
    ("array<f32>", [], "at least one element"),
    ("array<vec3f>", np.zeros((3, 4)), r"needs the shape \(4, 3\), not \(3, 4\)"),
    ("array<vec3f>", np.zeros(4), "needs the shape"),
    ("array<f32, 4>", 1, "needs the shape"),
    ("S", {"a": 1}, "has the members a, b, not a"),
    ("S", [1, 2], "a dict or a structured array"),
    ("S", b"\0", "needs 8 bytes")])
def test_values_are_never_changed_silently(device: refract.Device, type_: str, given: object,
                                           message: str) -> None:
    with pytest.raises(refract.UsageError, match="argument 'data': .*" + message):
        device.run(shader(type_, declarations="struct S { a: f32, b: u32 }"), {"data": given})


def test_textures(device: refract.Device) -> None:
    source = """
        @group(0) @binding(0) var source: texture_2d<f32>;
        @group(0) @binding(1) var reds: texture_storage_2d<r32float, write>;
        @compute @workgroup_size(3, 2) fn main(@builtin(global_invocation_id) id: vec3u) {
          textureStore(reds, id.xy, round(255 * textureLoad(source, id.xy, 0)));
        }"""
    picture = np.arange(24, dtype=np.uint8).reshape(2, 3, 4)
    reds = device.run(source, {"source": picture, "reds": np.zeros((2, 3), np.float32)})["reds"]
    assert_array_equal(reds, picture[..., 0].astype(np.float32), strict=True)
    swapped = refract.Texture(picture, "bgra8unorm")
    assert_array_equal(device.run(source, {"source": swapped, "reds": "texture:3x2"})["reds"],
                       picture[..., 2])
    with pytest.raises(refract.UsageError, match="1 of float32, not 1 of int32"):
        device.run(source, {"source": picture, "reds": np.zeros((2, 3), np.int32)})


def test_each_failure_has_its_exception(device: refract.Device) -> None:
    source = shader("array<f32>", "data[i + 5] = 1;")
    with pytest.raises(refract.CompileError) as caught:
        device.run(shader("array<f33>"))
    assert caught.value.diagnostics[0].code == "unresolved_name"
    with pytest.raises(refract.UsageError, match="needs an argument for 'data'"):
        device.run(source)
    with pytest.raises(refract.UsageError, match="no argument is called 'date'; there are: data"):
        device.run(source, {"date": [1]})
    with pytest.raises(refract.UsageError, match="vulkan: expected"):
        device.run(source, vulkan="9")  # type: ignore[arg-type]
    with pytest.raises(refract.LaunchError, match="<source>:5"):
        device.run(source, {"data": [1]}, sanitize=True)
    with pytest.raises(refract.UnsupportedError):
        device.run("@compute @workgroup_size(1024, 1024) fn main() {}")
    with pytest.raises(refract.UsageError, match="unknown driver"):
        refract.Device("glide")
    with pytest.raises(refract.DriverError):
        refract.Device("vulkan", "no such device")


def test_threads_share_a_device(any_device: refract.Device) -> None:
    source = shader("u32", "data *= 2;")
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda n: any_device.run(source, {"data": n})["data"], range(3))
        assert list(results) == [0, 2, 4]
