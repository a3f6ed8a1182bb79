// Each level of the cube holds its number. The faces are 4 texels wide, and span 2 units.
//@ run
//@ arg cube = texture:4x4x6:r32float:levels=3:0*96, 1*24, 2*6
//@ arg blend = sampler:linear
//@ arg levels = zeros:6
//@ expect levels = 0, 1, 2, 1, 1, 0 within abs=0.01
@group(0) @binding(0) var cube: texture_cube<f32>;
@group(0) @binding(1) var blend: sampler;
@group(0) @binding(2) var<storage, read_write> levels: array<f32>;

fn level(direction: vec3f, x: vec3f, y: vec3f) -> f32 {
  return textureSampleGrad(cube, blend, direction, x, y).x;
}

@compute @workgroup_size(1)
fn main() {
  levels[0] = level(vec3(1, 0, 0), vec3(0, 0.5, 0), vec3(0, 0, 0.5));
  levels[1] = level(vec3(0, -1, 0), vec3(0.25, 0, 0), vec3(0, 0, 1));
  levels[2] = level(vec3(0, 0, 1), vec3(2, 0, 0), vec3());
  levels[3] = level(vec3(0, 0, -2), vec3(0, 2, 0), vec3());
  // Away from a face's centre, a step along the major axis also moves across the face.
  levels[4] = level(vec3(1, 0.5, 0), vec3(2, 0, 0), vec3());
  levels[5] = level(vec3(1, 0, 0), vec3(), vec3());
}
