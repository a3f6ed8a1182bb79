// The host's side of native/exports.cc.

export type Bytes = Uint8Array<ArrayBuffer>;
export type FindFile = (path: string) => Uint8Array | undefined;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  answer(onlyChecks: boolean): void;
  sendVersion(): void;
}

// Unicode's general categories, in the order of utf8proc_category_t.
const categories = `Cn Lu Ll Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc
  Cf Cs Co`
  .split(/\s+/)
  .map((name) => new RegExp(`\\p{${name}}`, "u"));

function categoryOf(code: number): number {
  return categories.findIndex((category) => category.test(String.fromCodePoint(code)));
}

/** One instance of refract.wasm. If a call throws, the instance must not be used again. */
export class Instance {
  readonly #exports: Exports;
  #toModule: Uint8Array[] = [];
  #fromModule: Bytes[] = [];
  #findFile: FindFile = () => undefined;

  constructor(module: WebAssembly.Module) {
    const imports: Record<string, WebAssembly.ModuleImports> = {};
    // The C library can ask for files and a terminal, but the compiler has no use for them.
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      const refuse = (): never => {
        throw new WebAssembly.RuntimeError(`unexpected call of ${name}`);
      };
      imports[from] = { ...imports[from], [name]: refuse };
    }
    imports.env = { ...imports.env, emscripten_notify_memory_growth: (): void => {} };
    // It reads the environment as it starts. Given an error, it exits, so this reports an empty one.
    imports.wasi_snapshot_preview1 = {
      ...imports.wasi_snapshot_preview1,
      environ_sizes_get: (countAt: number, sizeAt: number): number => {
        for (const at of [countAt, sizeAt]) this.#view(at, 4).fill(0);
        return 0;
      },
      environ_get: (): number => 0,
    };
    imports.host = {
      categoryOf,
      send: (at: number, size: number): unknown =>
        this.#fromModule.push(this.#view(at, size).slice()),
      nextSize: (): number => this.#toModule[0]?.length ?? 0,
      takeNext: (at: number): void => this.#view(at).set(this.#toModule.shift() ?? []),
      findFile: (at: number, size: number): boolean => {
        const contents = this.#findFile(new TextDecoder().decode(this.#view(at, size).slice()));
        if (contents) this.#toModule.push(contents);
        return contents !== undefined;
      },
    };
    this.#exports = new WebAssembly.Instance(module, imports).exports as unknown as Exports;
    this.#exports._initialize();
  }

  get memoryBytes(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  version(): string {
    this.#exports.sendVersion();
    return new TextDecoder().decode(this.#fromModule.pop());
  }

  /** Returns a reply's JSON and its code. */
  answer(onlyChecks: boolean, messages: Uint8Array[], findFile: FindFile): [Bytes, Bytes] {
    this.#toModule = messages;
    this.#findFile = findFile;
    this.#exports.answer(onlyChecks);
    return this.#fromModule.splice(0) as [Bytes, Bytes];
  }

  // A view goes stale when the memory grows, so none is kept.
  #view(at: number, size?: number): Bytes {
    return new Uint8Array(this.#exports.memory.buffer, at >>> 0, size);
  }
}
