#!/usr/bin/env python3
"""Tests refract_add_shaders on copies of shaders_project. $REFRACT_COMMAND names the command."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ADD_SHADERS = HERE.parent.parent / "cmake/shaders/add_shaders.cmake"
KERNEL = "print_arrays-shaders/my shaders/fill.cl.spv"
METAL = "metal/2 café.wgsl.metal"


def run(*command: str | Path) -> str:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode != 0:
        raise RuntimeError(done.stdout)
    return done.stdout


class Project:
    def __init__(self, source: Path, build: Path) -> None:
        self.source = source
        self.folder = build
        shutil.copytree(HERE / "shaders_project", source)
        run("cmake", "-G", "Ninja", "-S", source, "-B", build, f"-DADD_SHADERS={ADD_SHADERS}")

    def build(self) -> str:
        return run("cmake", "--build", self.folder)

    def read(self, *names: str) -> bytes:
        return b"".join((self.folder / name).read_bytes() for name in names)

    def print_arrays(self) -> bytes:
        return subprocess.check_output([self.folder / "print_arrays"])

    def replace(self, name: str, old: str, new: str) -> None:
        path = self.source / name
        path.write_text(path.read_text().replace(old, new))


class AddShadersTest(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.project = Project(self.scratch / "my project", self.scratch / "my project/build")
        self.project.build()

    def test_header_holds_the_outputs(self) -> None:
        self.assertEqual(self.project.print_arrays(),
                         self.project.read(KERNEL, KERNEL + ".json", METAL))

    def test_ctest_finds_and_judges_new_shader_tests(self) -> None:
        (self.project.source / "my shaders/new.wgsl").write_text(
            "//@ run\n//@ arg x = 0\n//@ expect x = 7\n"
            "@group(0) @binding(0) var<storage, read_write> x: u32;\n"
            "@compute @workgroup_size(1) fn main() { x = 7; }\n")
        ctest = ["ctest", "--no-tests=error", "--test-dir", str(self.project.folder)]
        run(*ctest)
        self.project.replace("my shaders/new.wgsl", "x = 7;", "x = 8;")
        self.assertRaises(RuntimeError, run, *ctest)
        self.assertIn(b"x is 8, expected 7", self.project.read("shaders.html"))

    def test_output_does_not_depend_on_folders(self) -> None:
        other = Project(self.scratch / "a/b/c", self.scratch / "elsewhere")
        other.build()
        headers = ["print_arrays-shaders/vulkan.h", "metal/metal.h"]
        self.assertEqual(self.project.read(*headers), other.read(*headers))
        self.assertIn(b"headers/value.h", other.read(KERNEL))
        self.assertNotIn(bytes(self.scratch), other.read(KERNEL, METAL))

    def test_only_what_includes_a_changed_header_is_rebuilt(self) -> None:
        self.assertIn("no work to do", self.project.build())
        before = self.project.print_arrays()
        self.project.replace("headers/value.h", "1", "2")
        log = self.project.build()
        self.assertNotEqual(self.project.print_arrays(), before)
        self.assertNotIn("wgsl", log)

    def test_each_variant_has_its_flags_and_follows_its_imports(self) -> None:
        plain, wide = (f"variants/my shaders/lit.wesl.{name}.spvasm" for name in ("plain", "wide"))
        self.assertIn(b"LocalSize 11 1 1", self.project.read(plain))
        self.assertIn(b"LocalSize 22 1 1", self.project.read(wide))
        self.project.replace("my shaders/sizes.wesl", "11", "12")
        self.project.build()
        self.assertIn(b"LocalSize 12 1 1", self.project.read(plain))

    def test_variants_with_one_name_are_refused(self) -> None:
        self.project.replace("CMakeLists.txt", "VARIANT wide", "VARIANT plain")
        with self.assertRaisesRegex(RuntimeError, "each VARIANT needs a name of its own"):
            self.project.build()

    def test_spirv_is_a_source_too(self) -> None:
        shader = self.project.source / "my shaders/2 café.wgsl"
        run(os.environ["REFRACT_COMMAND"], "compile", shader, "-o", shader.with_suffix(".spv"))
        with open(self.project.source / "CMakeLists.txt", "a", encoding="utf-8") as lists:
            lists.write('refract_add_shaders(print_arrays SOURCES "my shaders/2 café.spv" TO msl)')
        self.project.build()
        self.assertIn(b"kernel void",
                      self.project.read("print_arrays-shaders/my shaders/2 café.spv.metal"))

    def test_error_in_a_shader_fails_the_build(self) -> None:
        self.project.replace("my shaders/2 café.wgsl", "data = 1", "data = true")
        with self.assertRaisesRegex(RuntimeError, r"2 café\.wgsl:5:\d+: error"):
            self.project.build()

    def test_names_that_give_one_identifier_are_refused(self) -> None:
        shutil.copy(self.project.source / "my shaders/fill.cl",
                    self.project.source / "my_shaders_fill.cl")
        self.project.replace("CMakeLists.txt", 'fill.cl"', 'fill.cl" my_shaders_fill.cl')
        with self.assertRaisesRegex(RuntimeError, r"would\s+both\s+be\s+called"):
            self.project.build()


if __name__ == "__main__":
    unittest.main()
