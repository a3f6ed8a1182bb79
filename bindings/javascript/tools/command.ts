// As much of `refract compile` as .ci/cross/compare_outputs needs, to compare the package with the command.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { parseArgs } from "node:util";
import { CompileError, type Diagnostic, load, type Target } from "refract-compiler";

const extensions: Record<string, string> = { spirv: "spv", msl: "metal", opencl: "cl" };
const flag = { type: "string", default: "" } as const;
const { values, positionals } = parseArgs({
  options: { to: flag, "out-dir": flag, reflect: flag, diagnostics: flag },
  allowPositionals: true,
});

const compiler = await load();
const diagnostics: Diagnostic[] = [];
mkdirSync(values["out-dir"], { recursive: true });
for (const name of positionals.slice(1)) {
  const output = `${parse(name).name}.${extensions[values.to] ?? values.to}`;
  let found: Diagnostic[];
  try {
    const source = { text: readFileSync(name), language: "wgsl", name } as const;
    const compiled = compiler.compile(source, values.to as Target);
    writeFileSync(join(values["out-dir"], output), compiled.code);
    writeFileSync(join(values.reflect, `${output}.json`), JSON.stringify(compiled.reflection));
    found = compiled.diagnostics;
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    found = error.diagnostics;
  }
  // With several inputs, the command names the file even where there is no place in it.
  for (const each of found)
    diagnostics.push(each.severity === "note" ? each : { file: name, ...each });
}
writeFileSync(values.diagnostics, JSON.stringify({ version: 1, diagnostics }));
