// Compiles on another thread, so that a large shader does not hold up typing.
import {
  type Compiled,
  CompileError,
  type Compiler,
  type Diagnostic,
  type EntryPoint,
  load,
  type Source,
  type Target,
} from "refract-compiler";
import { unpack } from "./packing.js";

export interface Request {
  source: Source;
  target: Target;
  entryPoint: string;
}

export interface Answer {
  /** Those of the source itself, and then those of the target. */
  diagnostics: Diagnostic[];
  entryPoints?: EntryPoint[];
  compiled?: Compiled;
  messages?: string;
}

function compile(compiler: Compiler, { source, target, entryPoint }: Request): Answer {
  let entryPoints: EntryPoint[] | undefined;
  try {
    compiler.check(source);
    const outline = compiler.compile(source, "ir", { keepOverrides: true });
    entryPoints = outline.reflection.entry_points;
    const names = entryPoints.map(({ name }) => name);
    // A GLSL shader has only one entry point.
    const byDefault = target === "glsl" ? names[0] : "";
    const compiled = compiler.compile(source, target, {
      entryPoint: names.includes(entryPoint) ? entryPoint : byDefault,
    });
    return { diagnostics: compiled.diagnostics, entryPoints, compiled };
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return { diagnostics: error.diagnostics, entryPoints, messages: error.message };
  }
}

const loading = unpack(PACKED_WASM).then(load);

self.onmessage = async ({ data, ports }: MessageEvent<Request>): Promise<void> => {
  try {
    ports[0]?.postMessage(compile(await loading, data));
  } catch (error) {
    const message = `the compiler cannot run: ${error}`;
    const diagnostics: Diagnostic[] = [{ severity: "error", code: "unavailable", message }];
    ports[0]?.postMessage({ diagnostics, messages: message } satisfies Answer);
  }
};
