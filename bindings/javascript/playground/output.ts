// The panel that shows a target's code, or its reflection.
import type { Compiled } from "refract-compiler";
import { byId } from "./dom.js";
import { createOutputView, setText } from "./editors.js";
import type { Answer } from "./worker.js";

export const targets = {
  msl: "MSL",
  hlsl: "HLSL",
  glsl: "GLSL",
  spirv: "SPIR-V",
  wgsl: "WGSL",
  opencl: "OpenCL C",
} as const;
export type Target = keyof typeof targets;

const extensions: Partial<Record<Target, string>> = { msl: "metal", spirv: "spv", opencl: "cl" };
const view = createOutputView(byId("output"));

// The package has no disassembler. After a header of five words, each instruction gets a line.
function listWords(words: Uint32Array): string {
  const lines: string[] = [];
  for (let at = 0; at < words.length; ) {
    const end = at === 0 ? 5 : at + Math.max((words[at] ?? 0) >>> 16, 1);
    const hex = Array.from(words.subarray(at, end), (word) => word.toString(16).padStart(8, "0"));
    lines.push(hex.map((digits) => `0x${digits}`).join(" "));
    at = end;
  }
  return lines.join("\n");
}

function offer(name: string, contents: Compiled["code"] | undefined): void {
  const link = byId<HTMLAnchorElement>("download");
  URL.revokeObjectURL(link.href);
  link.hidden = contents === undefined;
  link.download = name;
  link.href = URL.createObjectURL(new Blob([contents ?? ""], { type: "application/octet-stream" }));
}

export function showOutput(answer: Answer, target: Target, showsReflection: boolean): void {
  const { compiled } = answer;
  const contents =
    compiled && showsReflection ? JSON.stringify(compiled.reflection, null, 2) : compiled?.code;
  const text = contents instanceof Uint32Array ? listWords(contents) : contents;
  setText(view, text ?? answer.messages ?? "");
  offer(`output.${showsReflection ? "json" : (extensions[target] ?? target)}`, contents);

  const names = compiled?.reflection.entry_points.map(({ name }) => name).join(", ");
  const subject = showsReflection ? `Reflection of the ${targets[target]}` : targets[target];
  byId("caption").textContent = compiled ? `${subject} for ${names}` : `No ${targets[target]}`;
}
