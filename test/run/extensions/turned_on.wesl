// The source is as wgpu takes it, with no directive.
//@ options --extensions +wgpu_float32_atomic

@group(0) @binding(0) var<storage, read_write> total: atomic<f32>;

//@ run
//@ arg total = 1
//@ expect total = 3
@compute @workgroup_size(4)
fn main() { atomicAdd(&total, 0.5); }
