//@ options --to opencl

@group(0) @binding(0) var picture: texture_2d<f32>;  //@ error 'picture' is a texture or sampler

@compute @workgroup_size(1)
fn main() {
  let size = textureDimensions(picture);
}
