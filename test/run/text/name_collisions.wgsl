// Each name here is legal in WGSL, and taken or illegal in a target.
//@ run main
//@ arg device = 3
//@ arg global = zeros:7
//@ expect global = 3, 6, 21, 7, 12, 30, 9

struct float3 { NAN: i32, half: i32, uint: i32, length: i32 }
struct Light { size_t: i32 }
struct Scene { Light: Light, other: Light }

@group(0) @binding(0) var<uniform> device: i32;
@group(0) @binding(1) var<storage, read_write> global: array<i32>;
var<private> M_PI_F: i32 = 2;
var<workgroup> threadgroup: i32;

fn rint(kernel: i32) -> i32 { return kernel * M_PI_F; }
fn rf_local_index_uint(and: i32) -> i32 { return and + 4; }

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) get_local_id: u32) {
  global[get_local_id] = device;
  global[1] = rint(device) + i32(round(f32(device) / 8));

  let vertex = float3(device, 5, 6, 7);
  global[2] = vertex.NAN + vertex.half + vertex.uint + vertex.length;
  global[3] = rf_local_index_uint(device);

  // An initializer reads the outer variable, which C would already have hidden.
  var x = device;
  let x_1 = 2 * device;
  {
    var x = x + x_1;
    let tmp = x + device;
    global[4] = tmp;
  }

  let größe = device * 4;
  let grüße = device * 6;
  let _Bool = größe + grüße;
  threadgroup = _Bool;
  global[5] = threadgroup;

  let arguments = Scene(Light(device), Light(6));
  global[6] = arguments.Light.size_t + arguments.other.size_t;
}
