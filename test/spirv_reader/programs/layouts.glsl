// Buffers whose strides and offsets are not the IR's own. A list of values would hide a wrong
// layout, so the buffers are given as raw bytes: counting.bin holds the floats 0, 1, 2 and so on.
//@ spirv layouts.comp.spv
//@ options --override kCount=3
//@ run
//@ arg wide = raw:@counting.bin
//@ arg tight = raw:@counting.bin
//@ arg pushed = 1, 2
//@ arg results = 0*27
//@ expect results = 8, 12, 13, 16, 17,   24, 28, 25, 29, 26,   29, 36, 40, 41,
//@   4, 5, 6, 7, 8, 9, 10,   14, 17, 13, 16,   3, 2
//@ expect tight = 0, 1, 2, 3, 11, 12, 13, 7, 8, 9, 10,   11, -1, 13, 14, -2, 16,
//@   24, 25, 26, 28, 29, 30, 23, ...
#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x_id = 1) in;
layout(constant_id = 0) const int kCount = 2;

struct Pair { float a; float b; };

layout(binding = 0, std140) uniform Wide {
  float weights[kCount];                       // At 0, 4 and 8.
  layout(offset = 48) mat2 columns;            // At 12 and 16.
  layout(offset = 96, row_major) mat3x2 rows;  // At 24 and 28.
  Pair pairs[2];                               // At 32 and 36.
  vec2 last;                                   // At 40.
} wide;

layout(binding = 1, scalar) buffer Tight {
  float first;
  vec3 points[2];                  // At 1 and 4.
  vec4 misaligned;                 // At 7.
  layout(row_major) mat3x2 rows;   // At 11 and 14.
  layout(row_major) mat3x2 copy;   // At 17 and 20.
  float rest[];
} tight;

layout(push_constant) uniform Pushed { layout(offset = 16) int one; int two; } pushed;
layout(binding = 2) buffer Results { float at[]; } results;

int next = 0;
void put(float value) { results.at[next++] = value; }
void put(vec2 value) { put(value.x); put(value.y); }

void main() {
  put(wide.weights[pushed.two]);
  mat2 columns = wide.columns;
  put(columns[0]);
  put(columns[1]);

  mat3x2 rows = wide.rows;
  put(rows[0]);
  put(wide.rows[pushed.one]);
  put(wide.rows[2].x);
  put(wide.rows[pushed.one][pushed.one]);
  Pair pairs[2] = wide.pairs;
  put(pairs[pushed.one].a);
  put(wide.last);

  vec3 point = tight.points[pushed.one];
  put(point.xy);
  put(point.z);
  put(tight.misaligned.xy);
  put(tight.misaligned.zw);
  put(tight.rows[0].y);
  put(tight.copy[0].x);
  put(tight.rows[pushed.two]);

  tight.points[1] = point + 7;
  tight.rows[pushed.one] = vec2(-1, -2);
  tight.copy = wide.rows;
  put(kCount);
  put(tight.rest.length() > 20 ? kCount * 2 / 3 : 0);
}
