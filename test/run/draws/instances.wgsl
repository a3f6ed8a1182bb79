// Each instance of each vertex draws one pixel: its two built-in indices and its two inputs.

// The list leaves out the gaps. Location 5 is not read, and the offset of `b` follows from it.
//@ draw point show vertices=2 instances=2 first-vertex=1 first-instance=1 topology=points
//@ attributes mesh = 16, a:uint32:8
//@ attributes copies = 12, instance, 5:float32, b
//@ arg mesh = 10, 11, 12
//@ arg copies = 0.5, 20,  0.5, 21,  0.5, 22
//@ arg frame:0 = texture:2x2
//@ expect frame:0 = 1, 1, 11, 21,  2, 1, 12, 21,  1, 2, 11, 22,  2, 2, 12, 22

// vertex_index includes the base vertex. An input with no attribute has a buffer of its own.
//@ draw point show instances=1 first-instance=2 base-vertex=1 topology=points
//@ attributes copies = instance, b:uint8
//@ arg a = 10, 11, 12
//@ arg copies[2].b = 22
//@ arg indices:uint32 = 1
//@ arg frame:0 = texture:2x2
//@ expect frame:0 = 0*12,  2, 2, 12, 22

struct Point {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) value: vec4u,
}

@vertex
fn point(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32,
         @location(0) a: u32, @location(1) b: u32) -> Point {
  return Point(vec4(f32(vertex) - 1.5, 1.5 - f32(instance), 0, 1), vec4(vertex, instance, a, b));
}

@fragment
fn show(point: Point) -> @location(0) vec4u {
  return point.value;
}
