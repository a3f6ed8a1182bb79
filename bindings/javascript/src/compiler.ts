import type { Diagnostic } from "./diagnostics.js";
import { type Bytes, Instance } from "./instance.js";
import type { Language, Options, Target } from "./options.js";
import type { Reflection } from "./reflection.js";

type Contents = string | ArrayBuffer | ArrayBufferView;

/**
 * By default a string is WGSL, and bytes are SPIR-V. The name is shown in diagnostics, and WESL's
 * imports are found from it.
 */
export type Source = Contents | { text: Contents; language?: Language; name?: string };

export interface Compiled<T extends Target = Target> {
  code: T extends "spirv" ? Uint32Array<ArrayBuffer> : string;
  reflection: Reflection;
  /** Warnings, and their notes. */
  diagnostics: Diagnostic[];
  includedFiles: string[];
  targetVersion: number;
}

/** Its message has the diagnostics as text. */
export class CompileError extends Error {
  override readonly name = "CompileError";

  constructor(
    message: string,
    readonly diagnostics: Diagnostic[],
  ) {
    super(message);
  }
}

// As in bindings/common/calls.h.
interface Reply {
  status: string;
  messages: string;
  diagnostics: Diagnostic[];
  reflection: Reflection;
  included_files: string[];
  target_version: number;
}

// An instance's memory never shrinks, so one that has grown past this is not kept.
const maxIdleBytes = 128 << 20;

function toBytes(contents: Contents): Uint8Array {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents);
  if (!ArrayBuffer.isView(contents)) throw new TypeError("expected a string or bytes");
  return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength);
}

// JSON.stringify would silently turn NaN into null, a Map into {}, and -0 into 0.
function toJson(options: object): string {
  const negativeZero = "\0-0";
  const json = JSON.stringify(options, (_, value: unknown): unknown => {
    if (value instanceof Map) return Object.fromEntries(value);
    if (Object.is(value, -0)) return negativeZero;
    return typeof value === "number" && !Number.isFinite(value) ? String(value) : value;
  });
  return json.replaceAll(JSON.stringify(negativeZero), "-0.0");
}

// A trap ends a call without unwinding, so the module could not report it.
function describeTrap(error: unknown): unknown {
  // The engine's stack overflows with a RangeError, which Firefox calls an InternalError.
  const isTooDeep = error instanceof Error && /^(Range|Internal)Error$/.test(error.name);
  if (!isTooDeep && !(error instanceof WebAssembly.RuntimeError)) return error;
  const [code, message] = isTooDeep
    ? ["limit", "the source nests too deeply for this JavaScript engine's stack"]
    : ["internal_error", `the compiler stopped: ${error}`];
  return new CompileError(`error: ${message}`, [{ severity: "error", code, message }]);
}

/** Its calls are synchronous. They throw a CompileError if the source or an option is wrong. */
export class Compiler {
  readonly version: string;
  readonly #module: WebAssembly.Module;
  #idle: Instance | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#idle = new Instance(module);
    this.version = this.#idle.version();
  }

  compile<T extends Target>(source: Source, target: T, options: Options = {}): Compiled<T> {
    const [reply, bytes] = this.#call(false, source, { ...options, target });
    const isText = reply.reflection.target !== "spirv";
    const code = isText ? new TextDecoder().decode(bytes) : new Uint32Array(bytes.buffer);
    return {
      code: code as Compiled<T>["code"],
      reflection: reply.reflection,
      diagnostics: reply.diagnostics,
      includedFiles: reply.included_files,
      targetVersion: reply.target_version,
    };
  }

  /** Checks a source without regard to any target, and returns its warnings. */
  check(source: Source, options: Options = {}): Diagnostic[] {
    return this.#call(true, source, options)[0].diagnostics;
  }

  #call(onlyChecks: boolean, source: Source, all: Options & { target?: Target }): [Reply, Bytes] {
    const unit = typeof source === "object" && "text" in source ? source : { text: source };
    const language = unit.language ?? (typeof unit.text === "string" ? "wgsl" : "spirv");
    const { readFile, ...options } = all;
    const messages = [language, unit.name ?? "<source>", unit.text, toJson(options)].map(toBytes);
    let readerFailed = false;
    const findFile = (path: string): Uint8Array | undefined => {
      readerFailed = true;
      const contents = readFile?.(path) ?? undefined;
      const bytes = contents === undefined ? undefined : toBytes(contents);
      readerFailed = false;
      return bytes;
    };

    // An instance is put back only after a call that returns. So an exception cannot harm a later
    // call, and a call from inside readFile gets an instance of its own.
    const instance = this.#idle ?? new Instance(this.#module);
    this.#idle = undefined;
    let json: Bytes;
    let code: Bytes;
    try {
      [json, code] = instance.answer(onlyChecks, messages, findFile);
    } catch (error) {
      throw readerFailed ? error : describeTrap(error);
    }
    if (instance.memoryBytes <= maxIdleBytes) this.#idle = instance;

    const reply: Reply = JSON.parse(new TextDecoder().decode(json));
    if (reply.status !== "ok") throw new CompileError(reply.messages.trimEnd(), reply.diagnostics);
    return [reply, code];
  }
}
