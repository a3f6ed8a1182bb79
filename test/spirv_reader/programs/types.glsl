// Narrow and wide integers, copies between layouts, volatile memory and ordered atomics.
//@ spirv types.comp.spv
//@ requires int8 int16 int64 storage8 storage16
//@ run
//@ arg numbers = -100, 200, -30000, 4294967296
//@ arg records = 1..12,  0*12
//@ arg watched = 1, 2, 3, 4, 0
//@ expect numbers = 56, 25, -7500, 4294937296
//@ expect records = 1..12,  1, 2, 3, 4, 5, 6, 7, 8, 9, -1, 11, 12
//@ expect watched = 3, 2, 1, 4, 5
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_memory_scope_semantics : require

struct Record { float weights[6]; mat3x2 turn; };

layout(binding = 0) buffer Numbers { int8_t tiny; uint8_t byte; int16_t small; int64_t wide; } numbers;
layout(binding = 1, std140) buffer Records { Record first; Record second; } records;
layout(binding = 2) volatile buffer Watched { vec3 point; float neighbor; uint flag; } watched;

void main() {
  numbers.wide += numbers.small;
  numbers.tiny += numbers.tiny;
  numbers.byte >>= 3;
  numbers.small /= 4s;

  Record record = records.first;
  vec2 column = record.turn[1];
  column[int(record.weights[0])] = -1;
  record.turn[1] = column;
  records.second = record;

  watched.point = watched.point.zyx;
  atomicStore(watched.flag, 5u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
}
