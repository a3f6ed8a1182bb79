export type Language = "wgsl" | "wesl" | "spirv";
export type TextTarget = "msl" | "hlsl" | "glsl" | "wgsl" | "opencl" | "ir";
export type Target = "spirv" | TextTarget;
export type Binding = readonly [group: number, binding: number];
export type VertexBuffer = readonly [
  binding: Binding,
  stride: number,
  step: "vertex" | "instance",
  attributes: readonly (readonly [location: number, format: string, offset: number])[],
];

/** Refract's docs/binding-options.md says what each does. */
export interface Options {
  entryPoint?: string;
  overrides?: Record<string, number | boolean>;
  keepOverrides?: boolean;
  definitions?: Record<string, string | number | boolean>;
  requireConditions?: boolean;
  packages?: Record<string, string>;
  extensions?: Record<string, boolean>;
  /** Supplies WESL's modules and wesl.toml files. It returns nothing if there is no such file. */
  readFile?: (path: string) => string | Uint8Array | undefined | null;
  warnings?: "on" | "off" | "as_errors";
  workBudget?: number;

  optimization?: "none" | "default" | "full";
  strip?: boolean;
  sourceLines?: boolean;
  sanitize?: boolean;
  printAt?: readonly [number, number, number];
  checkBounds?: boolean;
  zeroWorkgroupMemory?: boolean;
  boundLoops?: boolean;
  guardArithmetic?: boolean;

  features?: Record<string, boolean>;
  workarounds?: Record<string, boolean>;
  vulkan?: "1.1" | "1.2" | "1.3";
  shaderModel?: `6.${number}`;
  hlslFragmentInputs?: readonly number[];
  glslVersion?: "300es" | "310es" | "450" | "auto";
  mslVersion?: `${number}.${number}`;
  metalPlatform?: "macos" | "ios";
  mslArgumentBuffers?: boolean;
  mslArgumentsSlot?: number;
  mslImmediateSlot?: number;

  bindings?: readonly (readonly [from: Binding, to: Binding])[];
  bindingArraySizes?: readonly (readonly [binding: Binding, count: number])[];
  externalTextures?: readonly (readonly [texture: Binding, plane: Binding, parameters: Binding])[];
  depthRange?: Binding;
  writePointSize?: boolean;
  sampleMask?: number;
  vertexBuffers?: readonly VertexBuffer[];
}
