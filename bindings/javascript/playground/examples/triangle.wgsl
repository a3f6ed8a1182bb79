// A triangle with a red, a green and a blue corner.
struct Corner {
  @builtin(position) position: vec4f,
  @location(0) color: vec3f,
}

@vertex
fn place(@builtin(vertex_index) index: u32) -> Corner {
  let corners = array(vec2f(0, 0.8), vec2f(-0.8, -0.8), vec2f(0.8, -0.8));
  var color = vec3f();
  color[index] = 1;
  return Corner(vec4f(corners[index], 0, 1), color);
}

@fragment
fn shade(corner: Corner) -> @location(0) vec4f {
  return vec4f(corner.color, 1);
}
