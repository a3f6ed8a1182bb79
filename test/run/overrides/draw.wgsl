// Both stages of a draw are specialized.
//@ variant baked
//@ variant kept --keep-overrides

//@ draw vs fs
//@ options --override right=0 --override red=0.2
//@ arg frame:0 = texture:2x1:rgba8unorm
//@ expect frame:0 = 51, 102, 0, 255,  0, 0, 0, 0

override right = 1.0;
override red = 1.0;
override green = red * 2;

@vertex
fn vs(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(array(vec2f(right, -9), vec2f(right, 9), vec2f(-9, 0))[index], 0, 1);
}

@fragment
fn fs() -> @location(0) vec4f {
  return vec4f(red, green, 0, 1);
}
