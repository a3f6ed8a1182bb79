// The ops that MSL or OpenCL C computes with a polyfill.
//@ run numbers
//@ arg v = 12, -0.375, 1.0001, 2
//@ arg floats = zeros:15
//@ arg words = zeros:4
//@ expect floats = 0.75, -0.75, 0.75, 4, -1,  12, -0.375,  1, 12, -0.375, 1,  1.0001, 2, 2, 12
//@ expect words = 0xb6004a00, 4, 0, 0

//@ run ids workgroups=2,1,1
//@ arg words = zeros:24
//@ expect words = 0, 1, 10, 11, 20, 21, 100, 101, 110, 111, 120, 121,
//@                2, 3, 12, 13, 22, 23, 102, 103, 112, 113, 122, 123

//@ run exchange
//@ arg counter = 5
//@ arg words = zeros:4
//@ expect counter = 9
//@ expect words = 5, 5, 0, 9

@group(0) @binding(0) var<uniform> v: vec4f;
@group(0) @binding(1) var<storage, read_write> floats: array<f32>;
@group(0) @binding(2) var<storage, read_write> words: array<u32>;
@group(0) @binding(3) var<storage, read_write> counter: atomic<u32>;

@compute @workgroup_size(1)
fn numbers() {
  let parts = frexp(v.xy);
  floats[0] = parts.fract.x;
  floats[1] = parts.fract.y;
  floats[2] = frexp(v.x).fract;
  floats[3] = f32(parts.exp.x);
  floats[4] = f32(parts.exp.y);
  words[0] = pack2x16float(v.xy);
  words[1] = u32(frexp(v.x).exp);
  floats[5] = unpack2x16float(words[0]).x;
  floats[6] = unpack2x16float(words[0]).y;
  floats[7] = quantizeToF16(v.z);
  let rounded = quantizeToF16(v.xyz);
  floats[8] = rounded.x;
  floats[9] = rounded.y;
  floats[10] = rounded.z;
  let copy = v;
  floats[11] = copy[u32(v.w)];
  floats[12] = copy[i32(v.w) + 1];
  floats[13] = clamp(v.x, v.y, v.w);
  floats[14] = clamp(v.y, v.x, 20);
}

@compute @workgroup_size(2, 3, 2)
fn ids(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) index: u32,
       @builtin(workgroup_id) group: vec3u) {
  words[group.x * 12 + index] = id.x + 10 * id.y + 100 * id.z;
}

@compute @workgroup_size(1)
fn exchange() {
  let missed = atomicCompareExchangeWeak(&counter, 4, 7);
  words[0] = missed.old_value;
  words[2] = u32(missed.exchanged);
  // WGSL lets an exchange fail spuriously.
  loop {
    let tried = atomicCompareExchangeWeak(&counter, 5, 9);
    words[1] = tried.old_value;
    if tried.exchanged { break; }
  }
  words[3] = atomicLoad(&counter);
}
