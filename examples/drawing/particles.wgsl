// A compute launch moves sparks on by half a second. A draw then takes the same buffer as its
// instances, and adds up their light.
//
//@ run fly
//@ arg sparks = 0, -0.5, -1.5, 1,   0, -0.5, -1, 2,  0, -0.5, -0.5, 2.5,  0, -0.5, 0, 2.75,
//@              0, -0.5, 0.5, 2.5,  0, -0.5, 1, 2,   0, -0.5, 1.5, 1,     0, -0.5, 0, 1
//@ expect sparks[0] = -0.75, -0.25, -1.5, 0
//@ expect sparks[7] = 0, -0.25, 0, 0
//
//@ draw place glow vertices=4 instances=8 topology=triangle-strip
//@ blend color=src-alpha,one alpha=zero,one
//@ attributes spark = 16, instance, centre
//@ arg spark = previous:sparks
//@ arg frame:0 = texture:64x64:rgba16float:fill:0, 0, 0.125, 1
// This pixel's centre is 1/16 of a radius from the last spark along each axis.
//@ expect frame:0[40][32] = 0.992, 0.496, 0.249, 1 within abs=0.002
//@ expect frame:0 = golden:@particles.png within abs=257

struct Spark {
  position: vec2f,
  velocity: vec2f,
}

@group(0) @binding(0) var<storage, read_write> sparks: array<Spark>;

@compute @workgroup_size(8)
fn fly(@builtin(global_invocation_id) id: vec3u) {
  const seconds = 0.5;
  const gravity = vec2f(0, -2);
  let spark = &sparks[id.x];
  spark.position += (spark.velocity + gravity * seconds / 2) * seconds;
  spark.velocity += gravity * seconds;
}

struct Corner {
  @builtin(position) position: vec4f,
  @location(0) from_centre: vec2f,  // In radii.
}

@vertex
fn place(@builtin(vertex_index) corner: u32, @location(0) centre: vec2f) -> Corner {
  const radius = 0.25;
  let from_centre = vec2f(vec2(corner & 1, corner >> 1)) * 2 - 1;
  return Corner(vec4(centre + from_centre * radius, 0, 1), from_centre);
}

@fragment
fn glow(corner: Corner) -> @location(0) vec4f {
  return vec4(1, 0.5, 0.125, max(1 - dot(corner.from_centre, corner.from_centre), 0));
}
