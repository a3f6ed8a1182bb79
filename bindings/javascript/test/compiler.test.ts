import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { CompileError, type Diagnostic, load, type Options, rangeOf } from "refract-compiler";

const compiler = await load();
const shader = `
@group(0) @binding(1) var<storage, read_write> data: array<f32>;
override size = 8u;
override factor = 0.5;
@compute @workgroup_size(size) fn scale() { data[0] *= factor; }`;
const importer = {
  text: "import super::sizes::size;\n@compute @workgroup_size(size) fn main() {}",
  language: "wesl",
  name: "main.wesl",
} as const;

function errorsOf(work: () => unknown): [Diagnostic, ...Diagnostic[]] {
  try {
    work();
  } catch (error) {
    assert(error instanceof CompileError, String(error));
    return error.diagnostics as [Diagnostic];
  }
  assert.fail("it did not throw");
}

test("the tarball installs elsewhere, and runs its README's example", (context) => {
  const folder = mkdtempSync(join(tmpdir(), "refract é "));
  context.after(() => rmSync(folder, { recursive: true }));
  const run = (program: string, words: string[], cwd = folder): string =>
    execFileSync(program, words, { cwd, encoding: "utf8" }).trim();
  const tarball = run("npm", ["pack", "--silent", "--pack-destination", folder], ".");
  writeFileSync(join(folder, "package.json"), "{}");
  run("npm", ["install", "--offline", "--no-audit", `./${tarball}`]);
  const readme = readFileSync(join(folder, "node_modules/refract-compiler/README.md"), "utf8");
  writeFileSync(join(folder, "example.mjs"), /```js\n(.*?)```/s.exec(readme)?.[1] ?? "");
  assert.match(run("node", ["example.mjs"]), /kernel void blur.*\[ 64, 1, 1 \]\nunresolved_name$/s);
  assert.equal(tarball, `refract-compiler-${compiler.version}.tgz`);
});

test("the compressed module is under 600 KB", (context) => {
  const wasm = readFileSync("dist/refract.wasm");
  const [gzip, brotli] = [gzipSync(wasm, { level: 9 }).length, brotliCompressSync(wasm).length];
  context.diagnostic(`${wasm.length} bytes; ${gzip} with gzip; ${brotli} with Brotli`);
  assert(brotli < 600_000);
});

test("WGSL and SPIR-V reach each target", () => {
  const words = compiler.compile(shader, "spirv").code;
  assert.equal(words[0], 0x07230203);
  const inLargerBuffer = new Uint32Array([0, ...words, 0]).subarray(1, -1);
  for (const source of [shader, inLargerBuffer, words.buffer]) {
    assert.match(compiler.compile(source, "msl").code, /kernel void scale/);
    assert.match(compiler.compile(source, "hlsl").code, /numthreads\(8, 1, 1\)/);
    assert.match(compiler.compile(source, "glsl").code, /^#version 310 es/m);
    assert.match(compiler.compile(source, "wgsl").code, /@workgroup_size\(8/);
    assert.match(compiler.compile(source, "opencl").code, /reqd_work_group_size\(8, 1, 1\)/);
  }
});

test("options take effect", () => {
  const { reflection, targetVersion } = compiler.compile(shader, "spirv", {
    overrides: { size: 32, factor: -0 },
    // biome-ignore format: one pair
    bindings: [[[0, 1], [2, 5]]],
    vulkan: "1.3",
    entryPoint: undefined,
  });
  const [entry] = reflection.entry_points;
  assert.deepEqual(entry?.workgroup_size, [32, 1, 1]);
  assert.deepEqual(entry?.resources[0]?.slot, { kind: "descriptor", set: 2, index: 5 });
  assert.equal(reflection.overrides[1]?.bits, 0x80000000);
  assert.equal(targetVersion, 130);
});

test("the compiler knows each typed option, and names a wrong one", () => {
  const messageFor = (options: object): string =>
    errorsOf(() => compiler.compile(shader, "msl", options as Options))[0].message;
  const names = readFileSync("dist/options.d.ts", "utf8").match(/\w+(?=\?:)/g) ?? [];
  assert(names.length > 30);
  for (const name of names.filter((each) => each !== "readFile")) {
    assert.match(messageFor({ [name]: [[]] }), new RegExp(`^${name}: expected`));
  }
  assert.equal(messageFor({ entryPiont: "a" }), "there is no option 'entryPiont'");
  assert.match(messageFor({ sampleMask: Number.NaN }), /found "NaN"/);
});

test("a diagnostic's range counts as a string does", () => {
  const text = "\ufeff// é\r\n// 😀\u2028const é = 1; /* 😀 */ const a = missing;";
  const [error] = errorsOf(() => compiler.check(text));
  const range = rangeOf(error, text);
  assert.equal(text.slice(range?.from, range?.to), "missing");
  assert.equal(error.code, "unresolved_name");
  assert.equal(compiler.check("diagnostic(off, no_such_rule);")[0]?.severity, "warning");
});

test("readFile supplies imports, may compile, and keeps its exception", () => {
  const readFile = (path: string): string | undefined => {
    compiler.compile(shader, "msl");
    return path === "sizes.wesl" ? "const size = constants::N;" : undefined;
  };
  const compiled = compiler.compile(importer, "wgsl", { readFile, definitions: { N: 5 } });
  assert.deepEqual(compiled.reflection.entry_points[0]?.workgroup_size, [5, 1, 1]);
  assert.deepEqual(compiled.includedFiles, ["sizes.wesl"]);
  assert.equal(errorsOf(() => compiler.check(importer))[0].code, "missing_include");

  const failure = new RangeError("mine");
  const fail = (): never => {
    throw failure;
  };
  assert.throws(() => compiler.check(importer, { readFile: fail }), failure);
  assert.deepEqual(compiler.check(shader), []);
});

test("what it was built without is named", () => {
  const opencl = { text: "kernel void k() {}", language: "opencl" as "wgsl" };
  assert.equal(errorsOf(() => compiler.check(opencl))[0].code, "unavailable");
  assert.equal(errorsOf(() => compiler.compile(shader, "spvasm" as "msl"))[0].code, "unavailable");
});

test("the deepest WGSL compiles, and a lack of stack is an error that leaves no harm", () => {
  const nested = (depth: number): string => `
    @group(0) @binding(0) var<storage, read_write> v: i32;
    @compute @workgroup_size(1) fn main() { v = v${" + v".repeat(500)};
      ${"if v > 0 {".repeat(depth)} v--; ${"}".repeat(depth)} }`;
  for (const target of ["spirv", "msl", "wgsl"] as const) compiler.compile(nested(120), target);
  assert.equal(errorsOf(() => compiler.check(nested(5000)))[0].code, "limit");

  // This recurses until the stack is full, and then tries ever further from its end.
  const messages: string[] = [];
  const dive = (): boolean => {
    try {
      if (dive()) return true;
    } catch {}
    try {
      compiler.check(nested(120));
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      messages.push(error.message);
    }
    return messages.length > 0;
  };
  dive();
  assert.match(messages[0] ?? "", /nests too deeply for this JavaScript engine/);
  assert.deepEqual(compiler.check(nested(120)), []);
});

test("memory grows for a large source", () => {
  const constants = Array.from({ length: 50_000 }, (_, index) => `const c${index} = ${index};`);
  const source = `${constants.join("\n")} @compute @workgroup_size(c77) fn main() {}`;
  assert.match(compiler.compile(source, "hlsl").code, /numthreads\(77,/);
});
