// A fragment stage compares with level 0 of an array of cubes. Only the top left texel of each face
// passes. Each pixel looks at one face, where that texel has 3/4 of the weight along the rows and
// 5/8 along the columns.
//@ options --validate
//@ draw cover compare
//@ arg cubes = texture:2x2x6:depth32float:levels=2:(1, 0, 0, 0)*6, 0*6
//@ arg nearer = sampler:linear,less
//@ arg frame:0 = texture:6x1:r32float
//@ expect frame:0 = 0.46875*6 within abs=0.01

@group(0) @binding(0) var cubes: texture_depth_cube_array;
@group(0) @binding(1) var nearer: sampler_comparison;

@vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1);
}

@fragment fn compare(@builtin(position) at: vec4f) -> @location(0) f32 {
  const s = -0.25;
  const t = -0.125;
  let directions = array(vec3f(1, -t, -s), vec3f(-1, -t, s), vec3f(s, 1, t), vec3f(s, -1, -t),
                         vec3f(s, -t, 1), vec3f(-s, -t, -1));
  return textureSampleCompareLevel(cubes, nearer, 3 * directions[u32(at.x)], 0, 0.5);
}
