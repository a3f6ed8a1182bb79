// Each stage has overrides of its own. One buffer has two names, and two buffers have one name.
//@ skip webgpu WGSL has no base vertex
//@ spirv two_modules.vert.spv two_modules.frag.spv
// Of the versions of GLSL, only 4.50 lets the two stages state different interpolations.
//@ options --glsl-version 450
//@ draw main main vertices=3
//@ options --override kDepth=0.25 --override kRed=3 --override 2=9
//@ arg corner = -1, -1,  3, -1,  -1, 3
//@ arg scene = 100
//@ arg own = 20
//@ arg own_fragment = 50
//@ arg pushed = 1, 2, 3, 4
//@ arg frame:0 = texture:1x1:rgba32float
//@ expect frame:0 = 5, 0.25, 129, 159
#version 460
layout(constant_id = 2) const float kBoth = 0;

#ifdef VERT
layout(constant_id = 0) const float kDepth = 0;
layout(binding = 0) uniform Scene { float value; } scene;
layout(binding = 1) uniform Own { float value; } own;
layout(location = 0) in vec2 corner;
layout(location = 0) out float passed;
void main() {
  gl_Position = vec4(corner, kDepth, 1);
  passed = kBoth + scene.value + own.value + gl_BaseVertex + gl_BaseInstance;
}
#else
layout(constant_id = 1) const float kRed = 0;
layout(binding = 0) uniform Scene { float value; } world;
layout(binding = 2) uniform Own { float value; } own;
layout(push_constant) uniform Pushed { layout(offset = 64) vec4 tint; } pushed;
layout(location = 0) flat in float passed;
layout(location = 0) out vec4 color;
void main() {
  color = vec4(kRed + pushed.tint.y, gl_FragCoord.z, passed, kBoth + world.value + own.value);
}
#endif
