// Refract's compiler as WebAssembly. Start at `load`, and then at Compiler in compiler.ts.
import { read } from "#read";
import { Compiler } from "./compiler.js";

export { type Compiled, CompileError, type Compiler, type Source } from "./compiler.js";
export { type Diagnostic, rangeOf } from "./diagnostics.js";
export type * from "./options.js";
export type * from "./reflection.js";

/** Loads the compiler. By default it reads the refract.wasm that is beside this module. */
export async function load(
  wasm: URL | BufferSource | WebAssembly.Module = new URL("./refract.wasm", import.meta.url),
): Promise<Compiler> {
  if (wasm instanceof WebAssembly.Module) return new Compiler(wasm);
  return new Compiler(await WebAssembly.compile(wasm instanceof URL ? await read(wasm) : wasm));
}
