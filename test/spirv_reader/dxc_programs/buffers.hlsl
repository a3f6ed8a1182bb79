// HLSL's kinds of buffer, the packing of a constant buffer, both orders of matrix, workgroup memory,
// atomics, `inout`, and a specialization constant.
//@ spirv buffers.comp.spv
//@ run
//@ options --override kBonus=1000
//@ arg settings.shift = 10, 20, 30
//@ arg settings.scale = 2
//@ arg settings.weights = 1, 2, 3, 4
//@ arg settings.by_rows = 1, 2, 3, 4
//@ arg settings.by_columns = 1, 2, 3, 4
//@ arg particles = 1, 2, 3, 0,   4, 5, 6, 1,   7, 8, 9, 2,   -1, -2, -3, 3
//@ arg moved = zeros:4
//@ arg counters = 0, 0, 7, 0
//@ arg products = zeros:2
//@ expect moved = 12, 24, 36, 1010,   18, 30, 42, 1012,   24, 36, 48, 1007,   8, 16, 24, 999
//@ expect counters = 4, 3, 7, 10
//@ expect products = 21, 43, 31, 42,   31, 42, 21, 43
struct Particle {
  float3 position;
  int kind;
};

struct Settings {
  float3 shift;
  float scale;
  float weights[4];
  row_major float2x2 by_rows;
  column_major float2x2 by_columns;
};

[[vk::constant_id(0)]] const int kBonus = 0;
[[vk::binding(0)]] ConstantBuffer<Settings> settings;
[[vk::binding(1)]] StructuredBuffer<Particle> particles;
[[vk::binding(2)]] RWStructuredBuffer<Particle> moved;
[[vk::binding(3)]] RWByteAddressBuffer counters;
[[vk::binding(4)]] RWStructuredBuffer<float4> products;

groupshared float weights[4];

void Adjust(inout int score, int kind) {
  switch (kind) {
    case 0:
      return;
    case 1:
      score += 3;
      break;
    default:
      score -= 5 * (kind - 2);
  }
}

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
  weights[index] = settings.weights[index];
  GroupMemoryBarrierWithGroupSync();

  // The sums of the weights from each index on are 10, 9, 7 and 4.
  int score = 0;
  for (uint other = 0; other < 100; ++other) {
    if (other < index) continue;
    if (other == 4) break;
    score += int(weights[other]);
  }
  Particle particle = particles[index];
  Adjust(score, particle.kind);
  particle.position = particle.position * settings.scale + settings.shift;
  particle.kind = score + kBonus;
  moved[index] = particle;

  counters.InterlockedAdd(0, 1);
  counters.InterlockedMax(4, index);
  if (index != 0) return;
  counters.Store(12, counters.Load(8) + 3);
  const float2 digits = float2(1, 10);
  products[0] = float4(mul(settings.by_rows, digits), mul(digits, settings.by_rows));
  products[1] = float4(mul(settings.by_columns, digits), mul(digits, settings.by_columns));
}
