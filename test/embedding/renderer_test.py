#!/usr/bin/env python3
"""Checks the picture of examples/renderer, and its hot reload. $RENDERER names the program."""

import math
import os
import shutil
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

SHADERS = Path(__file__).resolve().parents[2] / "examples/renderer/shaders"
SIZE = 128
RADIUS = 0.4
LIGHT = (-0.48, 0.6, 0.64)
AMBIENT = 0.1

Shading = Callable[[float], float]  # From the cosine between the normal and the light.


class Sphere(NamedTuple):
    color: tuple[float, float, float]
    is_lit: bool
    is_checkered: bool
    exposure: float


SPHERES = {(-0.5, 0.5): Sphere((1, 0.5, 0.25), False, False, 1),
           (0.5, 0.5): Sphere((1, 0.25, 0.25), True, False, 1),
           (-0.5, -0.5): Sphere((0.25, 1, 0.25), False, True, 0.5),
           (0.5, -0.5): Sphere((0.25, 0.5, 1), True, True, 1.5)}


def lambert(cosine: float) -> float:
    return AMBIENT + max(cosine, 0)


def expected_pixel(column: int, row: int, shading: Shading) -> list[float] | None:
    """Returns None for a pixel so near an edge that a rasterizer may put it on either side."""
    x, y = (column + 0.5) / SIZE * 2 - 1, 1 - (row + 0.5) / SIZE * 2
    center = (math.copysign(0.5, x), math.copysign(0.5, y))
    sphere = SPHERES[center]
    u, v = (x - center[0]) / RADIUS, (y - center[1]) / RADIUS
    depth_squared = 1 - u * u - v * v
    if -0.01 < depth_squared < 0.02 or any(abs(t * 2 - round(t * 2)) < 0.01 for t in (u, v)):
        return None
    if depth_squared < 0:
        return [0, 0, 0, 0]
    factor = sphere.exposure
    if sphere.is_checkered and (math.floor(u * 2) + math.floor(v * 2)) % 2 == 1:
        factor *= 0.4
    if sphere.is_lit:
        factor *= shading(u * LIGHT[0] + v * LIGHT[1] + math.sqrt(depth_squared) * LIGHT[2])
    return [255 * min(channel * factor, 1) for channel in sphere.color] + [255]


class Renderer(unittest.TestCase):
    def setUp(self) -> None:
        folder = Path(self.enterContext(tempfile.TemporaryDirectory())) / "mes données"
        self.shaders = shutil.copytree(SHADERS, folder)
        self.picture = folder / "out.pam"
        self.process = self.enterContext(subprocess.Popen(
            [os.environ["RENDERER"], folder / "sphere.wesl", self.picture, "--watch"],
            stdout=subprocess.PIPE, encoding="utf-8"))
        self.addCleanup(self.process.kill)

    def next_report(self) -> str:
        assert self.process.stdout is not None
        report = ""
        for line in self.process.stdout:
            report += line
            if line.startswith(("drew", "did not draw")):
                break
        return report

    def edit(self, name: str, old: str, new: str) -> str:
        path = self.shaders / name
        draft = path.with_suffix(".draft")
        draft.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        draft.replace(path)
        return self.next_report()

    def check_picture(self, shading: Shading) -> None:
        pixels = self.picture.read_bytes().partition(b"ENDHDR\n")[2]
        self.assertEqual(len(pixels), SIZE * SIZE * 4)
        checked = 0
        for index in range(SIZE * SIZE):
            row, column = divmod(index, SIZE)
            if expected := expected_pixel(column, row, shading):
                found = list(pixels[index * 4:index * 4 + 4])
                if any(abs(a - b) > 2 for a, b in zip(found, expected, strict=True)):
                    self.fail(f"pixel {column}, {row} is {found}, not {expected}")
                checked += 1
        self.assertGreater(checked, 0.9 * SIZE * SIZE)

    def test_draws_and_follows_its_shaders(self) -> None:
        self.assertRegex(self.next_report(), "^drew")
        self.check_picture(lambert)

        self.assertIn("light.wesl:8:", self.edit("surface/light.wesl", "max(", "maximum("))
        self.check_picture(lambert)

        # The layout must follow too, because the light moves to another set.
        self.edit("surface/light.wesl", "@group(0) @binding(0)", "@group(2) @binding(7)")
        self.assertRegex(self.edit("surface/light.wesl", "maximum(", "0.5 * max("), "^drew")
        self.check_picture(lambda cosine: AMBIENT + 0.5 * max(cosine, 0))

        report = self.edit("sphere.wesl", "in: Varyings)", "in: Varyings, @location(1) a: f32)")
        self.assertIn("which 'vertex' does not write", report)


if __name__ == "__main__":
    unittest.main()
