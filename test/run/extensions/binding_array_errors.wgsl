// These are errors of pipeline creation.
enable wgpu_binding_array;

//@ error 'open' needs a size, in its type or as a binding array size in the options
@group(0) @binding(0) var open: binding_array<texture_2d<f32>>;
//@ error 'huge' has more elements than the limit of 1048576
@group(0) @binding(1) var huge: binding_array<texture_2d<f32>, 1048577>;
@group(0) @binding(2) var pair: binding_array<texture_2d<f32>, 2>;
override chosen = 2;

@compute @workgroup_size(1)
fn main() {
  _ = open[0];
  _ = huge[0];
  //@ error the index is out of range: the last element is 1
  _ = pair[chosen];
}
