// With f16, a buffer's views reach each half of a word by itself.
enable f16;
//@ requires fp16
//@ options --override bytes=10
//@ run
//@ arg given = 0x3C00, 0x4000, 0x4200, 0x4400, 0x0001, 0x7C01, 0, 0
//@ arg data = 0xFFFF*8
//@ arg out = 0*2
//@ expect data = 0x4400, 0x4200, 0x4000, 0x3C00, 0x0001, 0x7C01, 0x4000, 0xFFFF
//@ expect out = 16, 10

override bytes: u32;

@group(0) @binding(0) var<uniform> given: buffer<16>;
@group(0) @binding(1) var<storage, read_write> data: buffer;
@group(0) @binding(2) var<storage, read_write> out: array<u32, 2>;
var<workgroup> scratch: buffer<bytes>;

@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) i: u32) {
  *bufferView<f16>(&scratch, 2 * i + 2) = bufferView<array<f16, 4>>(&given, 0)[i];
  let first = workgroupUniformLoad(bufferView<f16>(&scratch, 2));
  bufferView<array<f16>>(&data, 0)[i] = *bufferView<f16>(&scratch, 8 - 2 * i);
  if i == 0 {
    // As halves, these bits would be a signaling NaN and a subnormal.
    *bufferView<u32>(&data, 8) = *bufferView<u32>(&given, 8);
    *bufferView<f16>(&data, 12) = *bufferView<f16>(&scratch, 0) + 2 * first;
    out = array(bufferLength(&data), bufferLength(&scratch));
  }
}
