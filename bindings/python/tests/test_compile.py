import pickle
import re
import typing
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import refract

SHADER = """
@group(0) @binding(1) var<storage, read_write> data: array<f32>;
override size = 8u;
@compute @workgroup_size(size) fn halve() { data[0] *= 0.5; }
"""
IMPORTER = "import super::sizes::size;\n@compute @workgroup_size(size) fn main() {}"


def workgroup_size(compiled: refract.Compiled) -> list[int]:
    return compiled.reflection["entry_points"][0]["workgroup_size"]


def test_the_readme_runs() -> None:
    readme = (Path(__file__).parent.parent / "README.md").read_text("utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    exec(example, {})


@pytest.mark.wheel
def test_the_wheel_has_the_compilers_version() -> None:
    assert version("refract-compiler") == refract.__version__


@pytest.mark.parametrize("target, mark", [
    ("spvasm", "OpEntryPoint GLCompute"), ("msl", "kernel void halve"), ("opencl", "kernel"),
    ("wgsl", "@workgroup_size(8"), ("hlsl", "numthreads(8, 1, 1)"), ("glsl", "#version 310 es")])
def test_wgsl_and_spirv_reach_each_target(target: Any, mark: str) -> None:
    for source in (SHADER, refract.compile(SHADER, validate=True).code):
        compiled = refract.compile(source, target)
        assert mark in compiled.text
        assert compiled.reflection["target"] == target


def test_options_take_effect() -> None:
    options: Any = {"overrides": {"size": np.uint32(32)}, "bindings": [((0, 1), (2, 5))]}
    compiled = refract.compile(SHADER, vulkan="1.3", **options)
    assert workgroup_size(compiled) == [32, 1, 1]
    assert compiled.reflection["entry_points"][0]["resources"][0]["slot"] == {
        "kind": "descriptor", "set": 2, "index": 5}
    assert compiled.target_version == 130
    assert "#version 450" in refract.compile(SHADER, "glsl", glsl_version="450").text
    with pytest.raises(refract.UsageError, match="binary"):
        compiled.text


@pytest.mark.parametrize("name", typing.get_type_hints(refract.Options).keys() - {"read_file"})
def test_the_compiler_knows_each_typed_option(name: str) -> None:
    options: Any = {name: [[]]}
    with pytest.raises(refract.UsageError, match=f"{name}: expected"):
        refract.compile(SHADER, **options)


@pytest.mark.parametrize("options, message", [
    ({"colour": 1}, "there is no option 'colour'"),
    ({"target": "dxil"}, "expected one of spirv"),
    ({"features": {"fp128": True}}, "fp16"),
    ({"sample_mask": 2**32}, "below 2\\^32"),
    ({"overrides": {"size": float("nan")}}, "not finite"),
    ({"strip": object()}, "no option takes")])
def test_wrong_options_are_named(options: dict[str, Any], message: str) -> None:
    with pytest.raises(refract.UsageError, match=message):
        refract.compile(SHADER, **options)


def test_an_error_carries_its_diagnostics() -> None:
    with pytest.raises(refract.CompileError, match="a.wgsl:2:11: error") as caught:
        refract.compile(refract.Source("\nconst a = missing;", name="a.wgsl"))
    (found,) = pickle.loads(pickle.dumps(caught.value)).diagnostics
    assert found.code == "unresolved_name"
    assert (found.line, found.column, found.end_column) == (2, 11, 18)


def test_warnings_are_returned() -> None:
    source = "diagnostic(off, no_such_rule);"
    assert [each.severity for each in refract.check(source)] == ["warning"]
    with pytest.raises(refract.CompileError):
        refract.check(source, warnings="as_errors")


def test_files_as_people_save_them(tmp_path: Path) -> None:
    folder = tmp_path / "café au lait"
    folder.mkdir()
    (folder / "Main.WESL").write_text(IMPORTER, "utf-8-sig", newline="\r\n")
    (folder / "sizes.wesl").write_text("const size = constants::SIZE;")
    compiled = refract.compile(folder / "Main.WESL", definitions={"SIZE": 16})
    assert workgroup_size(compiled) == [16, 1, 1]
    assert [Path(name) for name in compiled.included_files] == [folder / "sizes.wesl"]
    with pytest.raises(refract.UsageError, match="cannot tell the language"):
        refract.compile(folder / "notes.txt")


def test_a_reader_supplies_imports_and_keeps_its_exception() -> None:
    source = refract.Source(IMPORTER, "wesl", "main.wesl")
    files = {"sizes.wesl": "const size = 5;"}
    assert workgroup_size(refract.compile(source, read_file=files.get)) == [5, 1, 1]
    with pytest.raises(KeyError):
        refract.compile(source, read_file=files.__getitem__)


def test_opencl_c_links_and_includes() -> None:
    library = refract.compile(refract.Source('#include "a.h"', "opencl", "a.cl"), "object",
                              read_file=lambda _: b"int answer(void) { return N; }",
                              definitions={"N": 4321})
    kernel = refract.Source("int answer(void); kernel void k(global int* p) { *p = answer(); }",
                            "opencl")
    assert "4321" in refract.compile([kernel, refract.Source(library.code, "object")], "msl").text


def test_threads_compile_at_once() -> None:
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda n: refract.compile(SHADER, overrides={"size": n}), range(1, 17))
        assert [workgroup_size(each)[0] for each in results] == list(range(1, 17))
