#if __HLSL_VERSION < 2021
#error Compile this file as HLSL 2021, with -HV 2021.
#endif

struct Texture2D_ {
  int row_major_;
  int dword2_[2];
};

struct rf_frexp_result_f32 {
  float fract;
  int exp;
};

template <typename T>
T rf_precise(T value) {
  precise T result = value;
  return result;
}

ByteAddressBuffer numbers : register(t0, space0);

RWByteAddressBuffer out_ : register(u2, space0);

static const Texture2D_ rf_constant0 = {10, {0, 20}};

RWByteAddressBuffer floats : register(u1, space0);

void mul_(Texture2D_ cbuffer_, inout int linear_) {
  linear_ = int(uint(cbuffer_.row_major_) +
      uint(cbuffer_.dword2_[min(uint(numbers.Load<int>(8u)), 1u)]));
}

int rf_rem_i32(int x, int y) {
  const int tmp = bool((y == 0) | bool((x == -2147483647 - 1) & (y == -1))) ? 1 : y;
  return x - x / tmp * tmp;
}

float rf_frexp_fraction_f32(float x) {
  const uint bits = asuint(x);
  return ((bits >> 23u) & 255u) == 0u ? x : asfloat((bits & 2155872255u) | 1056964608u);
}

int rf_frexp_exponent_f32(float x) {
  const uint bits = asuint(x);
  const uint tmp = (bits >> 23u) & 255u;
  return int(tmp == 0u ? 0u : tmp - 126u);
}

float rf_ldexp_f32(float x, int y) {
  const int total = min(max(y, -252), 254);
  const int first = total >> 1;
  return rf_precise(rf_precise(x * asfloat(int(uint(first + 127) << 23))) *
      asfloat(int(uint(total - first + 127) << 23)));
}

float rf_asinh_f32(float x) {
  return float(sign(x)) * log(abs(x) + sqrt(x * x + 1.0f));
}

float rf_atanh_f32(float x) {
  return log((1.0f + x) / (1.0f - x)) * 0.5f;
}

[numthreads(1, 1, 1)]
void lerp_() {
  out_.Store<int>(0u, int(1u << (uint(numbers.Load<int>(0u)) & 31u)) >> 31u);
  out_.Store<int>(4u, rf_rem_i32(numbers.Load<int>(4u), 3));
  int sample_ = 0;
  const Texture2D_ tmp = {numbers.Load<int>(4u), {10, 20}};
  mul_(tmp, sample_);
  out_.Store<int>(8u, sample_);
  mul_(rf_constant0, sample_);
  out_.Store<int>(12u, sample_);
  const float tmp_1 = floats.Load<float>(4u);
  const rf_frexp_result_f32 split = {rf_frexp_fraction_f32(tmp_1), rf_frexp_exponent_f32(tmp_1)};
  out_.Store<int>(16u, split.exp);
  out_.Store<int>(20u, int(countbits(uint(numbers.Load<int>(4u)))));
  const int tmp_2 = int(-uint(numbers.Load<int>(8u)));
  out_.Store<int>(24u, int(firstbithigh(uint(tmp_2 ^ (tmp_2 >> 31)))));
  floats.Store<float4>(0u, float4(rf_ldexp_f32(floats.Load<float>(0u),
      int(uint(numbers.Load<int>(0u)) + 97u)), split.fract, rf_asinh_f32(floats.Load<float>(0u)),
      rf_atanh_f32(floats.Load<float>(0u))));
}
