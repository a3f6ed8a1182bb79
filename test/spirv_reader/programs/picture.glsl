// A draw with structured varyings, combined image samplers and a discard in a function.
//@ spirv picture.vert.spv picture.frag.spv
//@ skip opencl it cannot draw
//@ draw main main vertices=3
//@ arg corner = -1, -1,  3, -1,  -1, 3
//@ arg camera = 1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0.5,  0, 0, 0, 1,   1
//@ arg layers_0 = texture:2x1:rgba32float:1..8
//@ arg layers_sampler_0 = sampler:nearest
//@ arg layers_1 = texture:2x1:rgba32float:11..18
//@ arg layers_sampler_1 = sampler:linear
//@ arg shadow = texture:1x1:depth32float:0.5
//@ arg shadow_sampler = sampler:less
//@ arg frame:0 = texture:4x1:rgba32float:-1*16
//@ arg frame:1 = texture:4x1:rgba32sint:-1*16
//@ arg frame:2 = texture:4x1:rgba32float
//@ expect frame:2 = (5, 1, 1, 5)*2, 0*4, 5, 1, 1, 5
//@ expect frame:0 = 11, 1, 1, 0.5,   12, 1, 1, 0.5,   -1*4,   15, 5, 0, 0.5 within abs=0.02
//@ expect frame:1 = (7, 3, 6, 2)*2, -1*4, 7, 3, 6, 2
#version 450

#ifdef VERT
#define DIRECTION out
#else
#define DIRECTION in
#endif

layout(location = 0) DIRECTION Surface {
  vec2 uv;
  flat int tag;
  flat mat2 basis;
  flat float weights[2];
} surface;

layout(binding = 0) uniform Camera {
  layout(row_major) mat4 view;
  int layer;
} camera;

#ifdef VERT

layout(location = 0) in vec2 corner;

void place() { gl_Position = camera.view * vec4(corner, 0, 1); }

void main() {
  place();
  surface.uv = corner * 0.5 + 0.5;
  surface.tag = 7;
  surface.basis = mat2(1, 2, 3, 4);
  surface.weights = float[](5, 6);
}

#else

layout(binding = 1) uniform sampler2D layers[2];
layout(binding = 2) uniform sampler2DShadow shadow;
layout(location = 0) out vec4 color;
layout(location = 1) out ivec4 facts;
layout(location = 2) out vec4 gathered;

float red_of(sampler2D layer) { return texture(layer, surface.uv).r; }

void leave_hole() {
  if (int(gl_FragCoord.x) == 2) discard;
}

void main() {
  color.r = red_of(layers[camera.layer]);
  color.g = red_of(layers[0]);
  color.b = textureProj(shadow, vec4(surface.uv, surface.uv.x, 1) * 2);
  const ivec2 kOffsets[] = {{1, 0}, {0, 0}, {-1, 0}, {2, 1}};
  gathered = textureGatherOffsets(layers[0], vec2(0.5), kOffsets);
  color.a = gl_FragCoord.z;
  // Only the discard ends this loop for the third pixel.
  for (; int(gl_FragCoord.x) == 2; leave_hole()) {
  }
  facts = ivec4(surface.tag, surface.basis[1].x, surface.weights[camera.layer],
                textureSize(layers[1], 0).x);
}

#endif
