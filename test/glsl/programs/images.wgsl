// ES cannot read and write one image variable of this format, so the code has two. A read still
// sees the invocation's own write.
//@ golden glsl
//@ options --validate
//@ run
//@ arg picture = texture:2x1:1, 2, 3, 4, 0*4
//@ expect picture = 2, 4, 6, 8, 3, 5, 7, 9

@group(0) @binding(0) var picture: texture_storage_2d<rgba8uint, read_write>;

@compute @workgroup_size(1)
fn main() {
  textureStore(picture, vec2(0, 0), textureLoad(picture, vec2(0, 0)) * 2);
  textureStore(picture, vec2(1, 0), textureLoad(picture, vec2(0, 0)) + 1);
}
