// Every vertex format. A draw puts four attributes of one vertex in four pixels, one for each
// instance. The lanes that a format lacks are (0, 0, 0, 1).

//@ draw unsigned_ints show_unsigned_ints vertices=1 instances=4 topology=points
//@ attributes v = a:uint8, b:uint8x2, c:uint8x4, d:uint16
//@ arg v = 255,  1, 200,  2, 3, 4, 250,  65535
//@ arg frame:0 = texture:4x1:rgba32uint
//@ expect frame:0 = 255, 0, 0, 1,  1, 200, 0, 1,  2, 3, 4, 250,  65535, 0, 0, 1

//@ draw unsigned_ints show_unsigned_ints vertices=1 instances=4 topology=points
//@ attributes v = a:uint16x2, b:uint16x4, c:uint32, d:uint32x2
//@ arg v = 1, 60000,  2, 3, 4, 50000,  4000000000,  5, 6
//@ arg frame:0 = texture:4x1:rgba32uint
//@ expect frame:0 = 1, 60000, 0, 1,  2, 3, 4, 50000,  4000000000, 0, 0, 1,  5, 6, 0, 1

//@ draw unsigned_ints show_unsigned_ints vertices=1 instances=4 topology=points
//@ attributes v = a:uint32x3, b:uint32x4, c:uint8, d:uint8
//@ arg v = 1, 2, 3,  4, 5, 6, 7,  8,  9
//@ arg frame:0 = texture:4x1:rgba32uint
//@ expect frame:0 = 1, 2, 3, 1,  4, 5, 6, 7,  8, 0, 0, 1,  9, 0, 0, 1

//@ draw signed_ints show_signed_ints vertices=1 instances=4 topology=points
//@ attributes v = a:sint8, b:sint8x2, c:sint8x4, d:sint16
//@ arg v = -128,  127, -2,  3, -4, 5, -6,  -32768
//@ arg frame:0 = texture:4x1:rgba32sint
//@ expect frame:0 = -128, 0, 0, 1,  127, -2, 0, 1,  3, -4, 5, -6,  -32768, 0, 0, 1

//@ draw signed_ints show_signed_ints vertices=1 instances=4 topology=points
//@ attributes v = a:sint16x2, b:sint16x4, c:sint32, d:sint32x2
//@ arg v = -1, 300,  2, -3, 4, -500,  -70000,  5, -6
//@ arg frame:0 = texture:4x1:rgba32sint
//@ expect frame:0 = -1, 300, 0, 1,  2, -3, 4, -500,  -70000, 0, 0, 1,  5, -6, 0, 1

//@ draw signed_ints show_signed_ints vertices=1 instances=4 topology=points
//@ attributes v = a:sint32x3, b:sint32x4, c:sint16, d:sint16
//@ arg v = 1, -2, 3,  -4, 5, -6, 7,  -8,  9
//@ arg frame:0 = texture:4x1:rgba32sint
//@ expect frame:0 = 1, -2, 3, 1,  -4, 5, -6, 7,  -8, 0, 0, 1,  9, 0, 0, 1

//@ draw floats show_floats vertices=1 instances=4 topology=points
//@ attributes v = a:unorm8, b:unorm8x2, c:unorm8x4, d:unorm8x4-bgra
//@ arg v = 51,  255, 102,  0, 51, 102, 153,  0, 51, 102, 153
//@ arg frame:0 = texture:4x1:rgba32float
//@ expect frame:0 = 0.2, 0, 0, 1,  1, 0.4, 0, 1,  0, 0.2, 0.4, 0.6,  0.4, 0.2, 0, 0.6 within abs=1e-4

//@ draw floats show_floats vertices=1 instances=4 topology=points
//@ attributes v = a:snorm8, b:snorm8x2, c:snorm8x4, d:unorm16
//@ arg v = -127,  127, -127,  0, 127, -127, 64,  13107
//@ arg frame:0 = texture:4x1:rgba32float
//@ expect frame:0 = -1, 0, 0, 1,  1, -1, 0, 1,  0, 1, -1, 0.50394,  0.2, 0, 0, 1 within abs=1e-4

//@ draw floats show_floats vertices=1 instances=4 topology=points
//@ attributes v = a:unorm16x2, b:unorm16x4, c:snorm16, d:snorm16x2
//@ arg v = 65535, 26214,  0, 13107, 65535, 0,  -32767,  16384, 32767
//@ arg frame:0 = texture:4x1:rgba32float
//@ expect frame:0 = 1, 0.4, 0, 1,  0, 0.2, 1, 0,  -1, 0, 0, 1,  0.5, 1, 0, 1 within abs=1e-4

//@ draw floats show_floats vertices=1 instances=4 topology=points
//@ attributes v = a:snorm16x4, b:float16, c:float16x2, d:float16x4
//@ arg v = 0, -16384, 32767, -32767,  1.5,  -2, 0.25,  1, 2, 3, 4
//@ arg frame:0 = texture:4x1:rgba32float
//@ expect frame:0 = 0, -0.5, 1, -1,  1.5, 0, 0, 1,  -2, 0.25, 0, 1,  1, 2, 3, 4 within abs=1e-4

//@ draw floats show_floats vertices=1 instances=4 topology=points
//@ attributes v = a:float32, b:float32x2, c:float32x3, d:float32x4
//@ arg v = 1.5,  2, 3,  4, 5, 6,  7, 8, 9, 10
//@ arg frame:0 = texture:4x1:rgba32float
//@ expect frame:0 = 1.5, 0, 0, 1,  2, 3, 0, 1,  4, 5, 6, 1,  7, 8, 9, 10

// From the lowest bits up, the fields are 1023, 0, 341 and 2, and then 511, -511, 0 and -1.
//@ draw floats show_floats vertices=1 instances=4 topology=points
//@ attributes v = a:unorm10-10-10-2, b:snorm10-10-10-2, c:float32, d:float32
//@ arg v = 0x955003ff,  0xc00805ff,  0,  0
//@ arg frame:0 = texture:4x1:rgba32float
//@ expect frame:0 = 1, 0, 0.33333, 0.66667,  1, -1, 0, -1,  0, 0, 0, 1,  0, 0, 0, 1 within abs=1e-4

fn place(instance: u32) -> vec4f {
  return vec4((f32(instance) + 0.5) / 2 - 1, 0, 0, 1);
}

struct Unsigned {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) value: vec4u,
}

@vertex
fn unsigned_ints(@builtin(instance_index) i: u32, @location(0) a: vec4u, @location(1) b: vec4u,
                 @location(2) c: vec4u, @location(3) d: vec4u) -> Unsigned {
  return Unsigned(place(i), array(a, b, c, d)[i]);
}

@fragment
fn show_unsigned_ints(point: Unsigned) -> @location(0) vec4u {
  return point.value;
}

struct Signed {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) value: vec4i,
}

@vertex
fn signed_ints(@builtin(instance_index) i: u32, @location(0) a: vec4i, @location(1) b: vec4i,
               @location(2) c: vec4i, @location(3) d: vec4i) -> Signed {
  return Signed(place(i), array(a, b, c, d)[i]);
}

@fragment
fn show_signed_ints(point: Signed) -> @location(0) vec4i {
  return point.value;
}

struct Floats {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) value: vec4f,
}

@vertex
fn floats(@builtin(instance_index) i: u32, @location(0) a: vec4f, @location(1) b: vec4f,
          @location(2) c: vec4f, @location(3) d: vec4f) -> Floats {
  return Floats(place(i), array(a, b, c, d)[i]);
}

@fragment
fn show_floats(point: Floats) -> @location(0) vec4f {
  return point.value;
}
