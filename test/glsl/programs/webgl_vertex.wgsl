// The top row of clip space is the frame's first, depth runs from 0 to 1, and instances count from
// the draw's first. Both stages use one uniform buffer and one texture.
//@ golden glsl
//@ options --glsl-version 300es --entry top_half --validate

//@ draw top_half paint first-instance=5
//@ arg depth = 0.25
//@ arg table = texture:1:r32uint:100
//@ arg frame:0 = texture:1x2:r32float:0, 0
//@ arg frame:depth = texture:1x2:1, 1
//@ expect frame:0 = 205.25, 0
//@ expect frame:depth = 0.25, 1

@group(0) @binding(0) var<uniform> depth: f32;
@group(0) @binding(1) var table: texture_1d<u32>;

struct Corner {
  @builtin(position) at: vec4f,
  @location(3) @interpolate(flat) number: u32,
}

@vertex fn top_half(@builtin(vertex_index) i: u32, @builtin(instance_index) instance: u32) -> Corner {
  let corners = array(vec2f(-4, 0), vec2f(4, 0), vec2f(0, 4));
  return Corner(vec4(corners[i], depth, 1), instance + textureLoad(table, 0, 0).r);
}

@fragment fn paint(corner: Corner) -> @location(0) f32 {
  return f32(corner.number + textureLoad(table, 0, 0).r) + depth;
}
