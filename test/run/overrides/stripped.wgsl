// Code that has none of its names still runs.
//@ options --strip
//@ variant baked
//@ variant kept --keep-overrides

//@ run
//@ options --override count=2
//@ arg lights = 1, 2, 3, 4,  5, 6, 7, 8
//@ expect lights = 1, 2, 3, 12,  5, 6, 7, 32

struct Light { position: vec3f, range: f32 }
const kGrowth = array(3.0, 4.0);
override count = 1u;
var<workgroup> ranges: array<f32, count>;
@group(0) @binding(0) var<storage, read_write> lights: array<Light>;

fn grown(light: Light, index: u32) -> f32 {
  return light.range * kGrowth[index];
}

@compute @workgroup_size(count)
fn main(@builtin(local_invocation_index) index: u32) {
  ranges[index] = grown(lights[index], index);
  lights[index].range = ranges[index];
}
