import particles from "./examples/particles.wgsl";
import rings from "./examples/rings.wesl";
import sums from "./examples/sums.wgsl";
import triangle from "./examples/triangle.wgsl";
import type { Shader } from "./link.js";

/** Its `fields` are the Run panel's first values. */
export type Example = Shader & { name: string; fields?: Record<string, string> };

export const examples: [Example, ...Example[]] = [
  {
    name: "Running totals",
    language: "wgsl",
    text: sums,
    fields: { totals: "0, 0, 0, 0, 0, 0, 0, 0" },
  },
  {
    name: "Particles",
    language: "wgsl",
    text: particles,
    fields: { seconds: "0.5", particles: "0, 10, 0,  2, 0, 0,   5, 5, 5,  0, 8, 1" },
  },
  { name: "Triangle", language: "wgsl", text: triangle },
  { name: "Rings, in WESL", language: "wesl", text: rings, fields: { rings: "3" } },
];
