// Each of WebGPU's vertex formats. Instance N draws pixel N, and shows the input at location N.

fn at(pixel: u32) -> vec4f {
  return vec4((f32(pixel) + 0.5) / 8 - 1, 0, 0, 1);
}

struct Unsigned {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) value: vec4u,
}

@fragment
fn show_unsigned(point: Unsigned) -> @location(0) vec4u {
  return point.value;
}

//@ draw unsigned show_unsigned vertices=1 instances=10 topology=points
//@ options --vertex-buffer 0:0=0,0:uint8:3,1:uint8x2:6,2:uint8x4:0
//@ options --vertex-buffer 0:1=0,3:uint16:2,4:uint16x2:0,5:uint16x4:4
//@ options --vertex-buffer 0:2=0,6:uint32:16,7:uint32x2:8,8:uint32x3:0,9:uint32x4:4
//@ arg vertex_buffer.0 = 0x80ff7f33, 0x01fe8166
//@ arg vertex_buffer.1 = 0x80007fff, 0xfffe3333, 0x00018001
//@ arg vertex_buffer.2 = 0x80000001, 0x00000002, 0xfffffffd, 0x00000004, 0x7fffffff
//@ arg frame:0 = texture:16x1
//@ expect frame:0 = 128, 0, 0, 1,  // uint8
//@                  254, 1, 0, 1,  // uint8x2
//@                  51, 127, 255, 128,  // uint8x4
//@                  32768, 0, 0, 1,  // uint16
//@                  32767, 32768, 0, 1,  // uint16x2
//@                  13107, 65534, 32769, 1,  // uint16x4
//@                  2147483647, 0, 0, 1,  // uint32
//@                  4294967293, 4, 0, 1,  // uint32x2
//@                  2147483649, 2, 4294967293, 1,  // uint32x3
//@                  2, 4294967293, 4, 2147483647,  // uint32x4
//@                  ...
@vertex
fn unsigned(@builtin(instance_index) pixel: u32,
            @location(0) a: vec4u, @location(1) b: vec4u, @location(2) c: vec4u,
            @location(3) d: vec4u, @location(4) e: vec4u, @location(5) f: vec4u,
            @location(6) g: vec4u, @location(7) h: vec4u, @location(8) i: vec4u,
            @location(9) j: vec4u) -> Unsigned {
  return Unsigned(at(pixel), array(a, b, c, d, e, f, g, h, i, j)[pixel]);
}

struct Signed {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) value: vec4i,
}

@fragment
fn show_signed(point: Signed) -> @location(0) vec4i {
  return point.value;
}

//@ draw signed_formats show_signed vertices=1 instances=10 topology=points
//@ options --vertex-buffer 0:0=0,0:sint8:3,1:sint8x2:6,2:sint8x4:0
//@ options --vertex-buffer 0:1=0,3:sint16:2,4:sint16x2:0,5:sint16x4:4
//@ options --vertex-buffer 0:2=0,6:sint32:16,7:sint32x2:8,8:sint32x3:0,9:sint32x4:4
//@ arg vertex_buffer.0 = 0x80ff7f33, 0x01fe8166
//@ arg vertex_buffer.1 = 0x80007fff, 0xfffe3333, 0x00018001
//@ arg vertex_buffer.2 = 0x80000001, 0x00000002, 0xfffffffd, 0x00000004, 0x7fffffff
//@ arg frame:0 = texture:16x1
//@ expect frame:0 = -128, 0, 0, 1,  // sint8
//@                  -2, 1, 0, 1,  // sint8x2
//@                  51, 127, -1, -128,  // sint8x4
//@                  -32768, 0, 0, 1,  // sint16
//@                  32767, -32768, 0, 1,  // sint16x2
//@                  13107, -2, -32767, 1,  // sint16x4
//@                  2147483647, 0, 0, 1,  // sint32
//@                  -3, 4, 0, 1,  // sint32x2
//@                  -2147483647, 2, -3, 1,  // sint32x3
//@                  2, -3, 4, 2147483647,  // sint32x4
//@                  ...
@vertex
fn signed_formats(@builtin(instance_index) pixel: u32,
          @location(0) a: vec4i, @location(1) b: vec4i, @location(2) c: vec4i,
          @location(3) d: vec4i, @location(4) e: vec4i, @location(5) f: vec4i,
          @location(6) g: vec4i, @location(7) h: vec4i, @location(8) i: vec4i,
          @location(9) j: vec4i) -> Signed {
  return Signed(at(pixel), array(a, b, c, d, e, f, g, h, i, j)[pixel]);
}

struct Float {
  @builtin(position) position: vec4f,
  @location(0) @interpolate(flat) value: vec4f,
}

@fragment
fn show_float(point: Float) -> @location(0) vec4f {
  return point.value;
}

//@ draw normalized show_float vertices=1 instances=12 topology=points
//@ options --vertex-buffer 0:0=0,0:unorm8:3,1:unorm8x2:6,2:unorm8x4:0
//@ options --vertex-buffer 0:1=0,3:unorm16:2,4:unorm16x2:0,5:unorm16x4:4
//@ options --vertex-buffer 0:2=0,6:snorm8:3,7:snorm8x2:6,8:snorm8x4:0
//@ options --vertex-buffer 0:3=0,9:snorm16:2,10:snorm16x2:0,11:snorm16x4:4
//@ arg vertex_buffer.0 = 0x80ff7f33, 0x01fe8166
//@ arg vertex_buffer.1 = 0x80007fff, 0xfffe3333, 0x00018001
//@ arg vertex_buffer.2 = 0x80ff7f33, 0x01fe8166
//@ arg vertex_buffer.3 = 0x80007fff, 0xfffe3333, 0x00018001
//@ arg frame:0 = texture:16x1:rgba32float
//@ expect frame:0 = 0.5019608, 0, 0, 1,  // unorm8
//@                  0.9960784, 0.003921569, 0, 1,  // unorm8x2
//@                  0.2, 0.4980392, 1, 0.5019608,  // unorm8x4
//@                  0.5000076, 0, 0, 1,  // unorm16
//@                  0.4999924, 0.5000076, 0, 1,  // unorm16x2
//@                  0.2, 0.9999847, 0.5000229, 1.525902e-05,  // unorm16x4
//@                  -1, 0, 0, 1,  // snorm8
//@                  -0.01574803, 0.007874016, 0, 1,  // snorm8x2
//@                  0.4015748, 1, -0.007874016, -1,  // snorm8x4
//@                  -1, 0, 0, 1,  // snorm16
//@                  1, -1, 0, 1,  // snorm16x2
//@                  0.4000061, -6.103702e-05, -1, 3.051851e-05,  // snorm16x4
//@                  ... within abs=1e-6
@vertex
fn normalized(@builtin(instance_index) pixel: u32,
              @location(0) a: vec4f, @location(1) b: vec4f, @location(2) c: vec4f,
              @location(3) d: vec4f, @location(4) e: vec4f, @location(5) f: vec4f,
              @location(6) g: vec4f, @location(7) h: vec4f, @location(8) i: vec4f,
              @location(9) j: vec4f, @location(10) k: vec4f, @location(11) l: vec4f) -> Float {
  return Float(at(pixel), array(a, b, c, d, e, f, g, h, i, j, k, l)[pixel]);
}

//@ draw floats show_float vertices=1 instances=7 topology=points
//@ options --vertex-buffer 0:0=0,0:float16:2,1:float16x2:0,2:float16x4:4
//@ options --vertex-buffer 0:1=0,3:float32:16,4:float32x2:8,5:float32x3:0,6:float32x4:4
//@ arg vertex_buffer.0 = 0xc1003e00, 0x7bff3400, 0xbc004200
//@ arg vertex_buffer.1 = 0x3fc00000, 0xc0200000, 0x3e800000, 0x42c80000, 0xbf800000
//@ arg frame:0 = texture:16x1:rgba32float
//@ expect frame:0 = -2.5, 0, 0, 1,  // float16
//@                  1.5, -2.5, 0, 1,  // float16x2
//@                  0.25, 65504, 3, -1,  // float16x4
//@                  -1, 0, 0, 1,  // float32
//@                  0.25, 100, 0, 1,  // float32x2
//@                  1.5, -2.5, 0.25, 1,  // float32x3
//@                  -2.5, 0.25, 100, -1,  // float32x4
//@                  ...
@vertex
fn floats(@builtin(instance_index) pixel: u32,
          @location(0) a: vec4f, @location(1) b: vec4f, @location(2) c: vec4f,
          @location(3) d: vec4f, @location(4) e: vec4f, @location(5) f: vec4f,
          @location(6) g: vec4f) -> Float {
  return Float(at(pixel), array(a, b, c, d, e, f, g)[pixel]);
}

//@ draw packed show_float vertices=1 instances=4 topology=points
//@ options --vertex-buffer 0:0=0,0:unorm10-10-10-2:0,1:snorm10-10-10-2:0,2:snorm10-10-10-2:4
//@ options --vertex-buffer 0:1=0,3:unorm8x4-bgra:0
//@ arg vertex_buffer.0 = 0x955801ff, 0x600ffe01
//@ arg vertex_buffer.1 = 0x80ff7f33, 0x01fe8166
//@ arg frame:0 = texture:16x1:rgba32float
//@ expect frame:0 = 0.4995112, 0.5004888, 0.3333333, 0.6666667,  // unorm10-10-10-2
//@                  1, -1, 0.667319, -1,  // snorm10-10-10-2
//@                  -1, -0.001956947, -1, 1,  // snorm10-10-10-2
//@                  1, 0.4980392, 0.2, 0.5019608,  // unorm8x4-bgra
//@                  ... within abs=1e-6
@vertex
fn packed(@builtin(instance_index) pixel: u32,
          @location(0) a: vec4f, @location(1) b: vec4f, @location(2) c: vec4f,
          @location(3) d: vec4f) -> Float {
  return Float(at(pixel), array(a, b, c, d)[pixel]);
}
