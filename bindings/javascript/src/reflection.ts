// The types of reflection's JSON, which Refract's docs/reflection.md describes. A key that would be
// false, zero or empty may be absent.

export type Scalar = "bool" | `${"i" | "u"}${8 | 16 | 32 | 64}` | `f${16 | 32 | 64}`;

/** A `type` or an `element` is an index into Reflection.types. */
export type DataType = { size: number; alignment: number } & (
  | { kind: "scalar"; scalar: Scalar }
  | { kind: "vector" | "matrix"; scalar: Scalar; element: number; count: number; stride: number }
  | { kind: "array"; element: number; count: number; stride: number }
  | { kind: "struct"; name: string; members: { name: string; type: number; offset: number }[] }
  | { kind: "opaque" }
);

export interface Slot {
  kind: string;
  set?: number;
  index?: number;
  offset?: number;
}

export interface Resource {
  name: string;
  kind: "storage_buffer" | "uniform_buffer" | "value" | "texture" | "storage_texture" | "sampler";
  writable: boolean;
  type: number;
  slot: Slot;
  group?: number;
  binding?: number;
  texture?: {
    dimension: "1d" | "2d" | "3d" | "cube" | "buffer";
    arrayed: boolean;
    multisampled: boolean;
    depth: boolean;
    component: Scalar;
    format?: string;
    external?: boolean;
  };
  comparison?: boolean;
  part?: { combined: boolean; element: number; array_size: number; input_attachment?: number };
  access?: "read_only" | "write_only" | "read_write";
  min_binding_size?: number;
  sample_type?: "float" | "unfilterable_float" | "depth" | "sint" | "uint";
  sampler_type?: "filtering" | "non_filtering" | "comparison";
  is_dead?: boolean;
  array_size?: number;
}

export interface KeptSize {
  value?: number;
  override_name?: string;
}

export interface HiddenArgument {
  kind: string;
  slot: Slot;
  resource?: number;
  size?: number;
  array?: { name: string; count: KeptSize; stride: number };
}

export interface StageVariable {
  name: string;
  location: number;
  type: number;
  blend_source?: number;
  interpolation?: "perspective" | "linear" | "flat";
  sampling?: "center" | "centroid" | "sample";
}

export interface BuiltInValue {
  name: string;
  invariant?: boolean;
  count?: number;
}

export interface EntryPoint {
  name: string;
  target_name: string;
  stage: "compute" | "vertex" | "fragment";
  needs_safe_math: boolean;
  resources: Resource[];
  hidden_arguments: HiddenArgument[];
  workgroup_size?: [number, number, number];
  kept_workgroup_size?: KeptSize[];
  early_depth_test?: boolean;
  subgroup_matrices?: {
    component_type: Scalar;
    result_type: Scalar;
    m: number;
    n: number;
    k: number;
  }[];
  subgroup_size?: number;
  blocks?: { slot: Slot; size: number }[];
  inputs?: StageVariable[];
  outputs?: StageVariable[];
  built_in_inputs?: BuiltInValue[];
  built_in_outputs?: BuiltInValue[];
  sampled_pairs?: { texture: number; sampler: number; sampler_type: string }[];
  overrides?: number[];
  depth_clamp?: "zero_to_one" | "depth_range";
  writes_point_size?: boolean;
  sample_mask?: number;
}

export interface Override {
  name: string;
  type: Scalar;
  has_default: boolean;
  id?: number;
  default_value?: number;
  value?: number;
  bits?: number;
  is_kept?: boolean;
  slot?: Slot;
}

export interface Reflection {
  version: number;
  target: string;
  features: string[];
  entry_points: EntryPoint[];
  unused_resources: Resource[];
  types: DataType[];
  overrides: Override[];
  constants?: { name: string; type: Scalar; values: number[] }[];
  strings?: string[];
  constant_data?: number[];
  msl?: {
    version: number;
    safe_math: boolean;
    preserve_invariance: boolean;
    platform?: "macos" | "ios";
    argument_buffers?: boolean;
  };
  vulkan?: { features: string[]; subgroup_operations: number; subgroup_stages: number };
  hlsl?: { shader_model: number; has_16bit_types: boolean };
  glsl?: {
    version: number;
    extensions: string[];
    uniforms: { name: string; slot: Slot; texture?: number; sampler?: number }[];
    clip_distances?: number;
  };
}
