enable refract_debug;
//@ skip opencl OpenCL cannot draw
//@ skip webgpu a vertex shader in WGSL cannot write to a buffer
//@ draw corner shade
//@ options --print-at 1,0
//@ arg frame:0 = texture:2x2
//@ prints stages.wgsl:11 (1, 0, 0): place = (3, -1)
//@ prints stages.wgsl:15 (1, 0, 0): position.xy = (1.5, 0.5)
@vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  let place = vec2f(f32(i & 1), f32(i >> 1)) * 4 - 1;
  print(place);
  return vec4f(place, 0, 1);
}
@fragment fn shade(@builtin(position) position: vec4f) -> @location(0) vec4f {
  print(position.xy);
  return vec4f(1);
}

// The frame is 3 pixels wide, so helper invocations run past its edge. They report nothing.
//@ draw corner divide
//@ options --sanitize
//@ arg frame:0 = texture:3x1
@fragment fn divide(@builtin(position) position: vec4f) -> @location(0) vec4f {
  return vec4f(dpdx(position.x) / (position.x - 3.5));
}

//@ draw corner vanish
//@ arg frame:0 = texture:2x1
@fragment fn vanish(@builtin(position) position: vec4f) -> @location(0) vec4f {
  assert(position.x < 1, position.x);  //@ fault position.x = 1.5
  if position.x > 1 { discard; }
  return vec4f(1);
}

//@ draw short_table shade
//@ options --sanitize
//@ arg frame:0 = texture:2x2
@vertex fn short_table(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  let corners = array(vec2f(-1, -1), vec2f(3, -1));
  return vec4f(corners[i], 0, 1);  //@ fault index 2 is out of range
}
