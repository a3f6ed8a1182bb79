// Each vertex of each instance draws one pixel, which shows the input that the vertex pulled.

struct Point {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) value: vec4u,
}

// The frame has 4 columns for the vertices, and 2 rows for the instances.
fn at(vertex: u32, instance: u32, value: vec4u) -> Point {
  return Point(vec4((f32(vertex) + 0.5) / 2 - 1, 0.5 - f32(instance), 0, 1), value);
}

@fragment
fn show(point: Point) -> @location(0) vec4u {
  return point.value;
}

// Two inputs share a buffer, a third steps by instance, and a fourth has no stride. `--bind` moves
// a vertex buffer like any other.
//@ draw mixed show vertices=4 instances=2 topology=points
//@ options --vertex-buffer 0:0=12,0:uint32:8,1:uint16:2 --bind 0:0=5
//@ options --vertex-buffer 0:1=8,instance,2:uint32:4 --vertex-buffer 1:0=0,7:uint8:5
//@ arg vertex_buffer.0 = 0x150063, 99, 11,  0x160063, 99, 12,  0x170063, 99, 13,  0x180063, 99, 14
//@ arg vertex_buffer.1 = 99, 31,  99, 32
//@ arg vertex_buffer.2 = 99, 0x63632963
//@ arg frame:0 = texture:4x2
//@ expect frame:0 = 11, 21, 31, 41,  12, 22, 31, 41,  13, 23, 31, 41,  14, 24, 31, 41,
//@                  11, 21, 32, 41,  12, 22, 32, 41,  13, 23, 32, 41,  14, 24, 32, 41
@vertex
fn mixed(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32,
         @location(0) a: u32, @location(1) b: u32, @location(2) c: u32,
         @location(7) d: u32) -> Point {
  return at(vertex, instance, vec4(a, b, c, d));
}

// The buffer ends exactly with the second vertex's attribute.
//@ draw whole show vertices=4 topology=points
//@ options --vertex-buffer 0:0=16,0:uint32x2:4
//@ arg vertex_buffer.0 = 1..7
//@ arg frame:0 = texture:4x2
//@ expect frame:0 = 2, 3, 0, 1,  6, 7, 0, 1,  (0, 0, 0, 1)*2,  0*16
//
// Here that attribute is only half inside.
//@ draw whole show vertices=4 topology=points
//@ options --vertex-buffer 0:0=16,0:uint32x2:4
//@ arg vertex_buffer.0 = 1..6
//@ arg frame:0 = texture:4x2
//@ expect frame:0 = 2, 3, 0, 1,  (0, 0, 0, 1)*3,  0*16
//
// And here the buffer is too short even for the first.
//@ draw whole show vertices=4 topology=points
//@ options --vertex-buffer 0:0=16,0:uint32x2:4
//@ arg vertex_buffer.0 = 1, 2
//@ arg frame:0 = texture:4x2
//@ expect frame:0 = (0, 0, 0, 1)*4,  0*16
//
//@ draw whole show vertices=4 topology=points
//@ options --vertex-buffer 0:0=16,0:uint32x2:4 --no-bounds-checks
//@ arg vertex_buffer.0 = 1..15
//@ arg frame:0 = texture:4x2
//@ expect frame:0 = 2, 3, 0, 1,  6, 7, 0, 1,  10, 11, 0, 1,  14, 15, 0, 1,  0*16
@vertex
fn whole(@builtin(vertex_index) vertex: u32, @location(0) value: vec4u) -> Point {
  return at(vertex, 0, value);
}

// The stride is 2^28 words, so in 32 bits the place of vertex 16 is that of vertex 0.
//@ draw wrapping show vertices=17 topology=points
//@ options --vertex-buffer 0:0=1073741824,0:uint32:0
//@ arg vertex_buffer.0 = 5
//@ arg frame:0 = texture:4x2
//@ expect frame:0 = 5, 0, 0, 1,  0, 0, 0, 1,  0*24
@vertex
fn wrapping(@builtin(vertex_index) vertex: u32, @location(0) value: vec4u) -> Point {
  return at(vertex / 16, select(2u, 0, vertex % 16 == 0), value);
}
