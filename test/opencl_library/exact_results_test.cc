// Runs the builtins that have exactly one right answer on Vulkan, for every type, and compares with
// the host's wider arithmetic. tools/ulp does the like for the maths.

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "base/concat.h"
#include "base/numbers.h"
#include "refract/compiler.h"
#include "runtime/drivers/drivers.h"

namespace refract {
namespace {

using Wide = __int128;
using Exact = long double;
static_assert(std::numeric_limits<Exact>::digits >= 64, "it must hold every ulong");

struct Scalar {
  std::string name;
  uint32_t bits;
  bool is_signed = false;
  bool is_float = false;

  Wide largest() const { return LowBits(bits - (is_signed ? 1 : 0)); }
  Wide smallest() const { return is_signed ? -largest() - 1 : 0; }
  Wide Saturate(Wide x) const { return std::clamp(x, smallest(), largest()); }
  Wide Integer(uint64_t x) const {
    return is_signed ? Wide{SignExtend(x, bits)} : x & LowBits(bits);
  }
  Exact Value(uint64_t x) const {
    return is_float ? DecodeFloat(x & LowBits(bits), bits) : static_cast<Exact>(Integer(x));
  }
  // The unsigned type of the same width.
  std::string encoding() const {
    return std::array{"uchar", "ushort", "uint", "ulong"}[std::countr_zero(bits / 8)];
  }
};

const Scalar kIntegers[] = {{"char", 8, true}, {"uchar", 8}, {"short", 16, true}, {"ushort", 16},
                            {"int", 32, true}, {"uint", 32}, {"long", 64, true},  {"ulong", 64}};
const Scalar kHalf = {"half", 16, true, true};
const Scalar kFloat = {"float", 32, true, true};
const Scalar kFloats[] = {kHalf, kFloat, {"double", 64, true, true}};

// The encodings of a, b and c.
using Inputs = std::array<uint64_t, 3>;

struct Check {
  std::string expression;  // Of a, b and c.
  Scalar result;
  // The result's encoding, or nothing where the language leaves it open.
  std::function<std::optional<uint64_t>(const Inputs&)> expected;
};

std::string WriteKernel(const Scalar& type, const std::vector<Check>& checks) {
  std::string text = R"(
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void test(global const ulong* in, global ulong* out) {
  ushort storage;
  half* h = (half*)&storage;
  in += 3 * get_global_id(0);
)";
  for (int i = 0; i < 3; ++i) {
    Append(text, type.name, ' ', "abc"[i], " = as_", type.name, "((", type.encoding(), ")in[", i,
           "]);\n");
  }
  for (size_t i = 0; i < checks.size(); ++i) {
    Append(text, "out[get_global_id(0) * ", checks.size(), " + ", i, "] = as_",
           checks[i].result.encoding(), "((", checks[i].expression, "));\n");
  }
  return text + "}\n";
}

void RunChecks(const Scalar& type, const std::vector<Check>& checks,
               const std::vector<Inputs>& inputs) {
  const auto device = runtime::FindDriver("vulkan")->open({});
  Options options;
  options.features = device->info().features;
  options.opencl_options = {"-cl-std=CL2.0"};
  for (const Feature feature : {Feature::kFp16, Feature::kFp64}) {
    if (!options.features.Has(feature)) GTEST_SKIP() << "the device lacks " << FeatureName(feature);
  }
  const std::string text = WriteKernel(type, checks);
  const Result compiled = Compile(Source{Language::kOpenCl, "test.cl", text}, options);
  ASSERT_TRUE(compiled.ok()) << Format(compiled.diagnostics.front());

  std::vector<uint64_t> results(inputs.size() * checks.size());
  const auto in_bytes = std::as_bytes(std::span(inputs));
  const auto out_bytes = std::as_writable_bytes(std::span(results));
  const auto in = device->CreateBuffer(in_bytes.size());
  const auto out = device->CreateBuffer(out_bytes.size());
  in->Write(0, in_bytes);
  runtime::Launch launch;
  launch.workgroup_count[0] = static_cast<uint32_t>(inputs.size());
  launch.arguments = {runtime::BufferRange{in.get(), 0, in_bytes.size()},
                      runtime::BufferRange{out.get(), 0, out_bytes.size()}};
  device->CreateProgram(compiled.code, compiled.reflection)->Dispatch(0, launch);
  out->Read(0, out_bytes);

  for (size_t c = 0; c < checks.size(); ++c) {
    for (size_t i = 0; i < inputs.size(); ++i) {
      const std::optional<uint64_t> expected = checks[c].expected(inputs[i]);
      const uint64_t result = results[i * checks.size() + c];
      if (!expected || result == (*expected & LowBits(checks[c].result.bits))) continue;
      ADD_FAILURE() << checks[c].expression << " of " << type.name << std::hex << " 0x"
                    << inputs[i][0] << ", 0x" << inputs[i][1] << ", 0x" << inputs[i][2]
                    << " gives 0x" << result << ", not 0x" << *expected;
      break;
    }
  }
}

std::string NameOf(const testing::TestParamInfo<Scalar>& info) { return info.param.name; }

// The integer builtins.

// The product of two ulongs may overflow even a Wide.
Wide HighHalf(const Scalar& type, Wide a, Wide b) {
  return type.is_signed ? a * b >> type.bits
                        : static_cast<Wide>(static_cast<unsigned __int128>(a) * b >> type.bits);
}

class IntegerBuiltins : public testing::TestWithParam<Scalar> {};

TEST_P(IntegerBuiltins, MatchWideArithmetic) {
  const Scalar& t = GetParam();
  std::vector<Check> checks;
  const auto check = [&](std::string expression, auto expected) {
    checks.push_back({std::move(expression), t, [=](const Inputs& in) {
                        return static_cast<uint64_t>(
                            expected(t.Integer(in[0]), t.Integer(in[1]), t.Integer(in[2])));
                      }});
  };
  const auto bits = [&](Wide x) { return static_cast<uint64_t>(x) & LowBits(t.bits); };
  check("abs(a)", [](Wide a, Wide, Wide) { return a < 0 ? -a : a; });
  check("abs_diff(a, b)", [](Wide a, Wide b, Wide) { return a < b ? b - a : a - b; });
  check("add_sat(a, b)", [&](Wide a, Wide b, Wide) { return t.Saturate(a + b); });
  check("sub_sat(a, b)", [&](Wide a, Wide b, Wide) { return t.Saturate(a - b); });
  check("hadd(a, b)", [](Wide a, Wide b, Wide) { return (a + b) >> 1; });
  check("rhadd(a, b)", [](Wide a, Wide b, Wide) { return (a + b + 1) >> 1; });
  check("mul_hi(a, b)", [&](Wide a, Wide b, Wide) { return HighHalf(t, a, b); });
  check("mad_hi(a, b, c)", [&](Wide a, Wide b, Wide c) { return HighHalf(t, a, b) + c; });
  check("mad_sat(a, b, c)", [&](Wide a, Wide b, Wide c) {
    return !t.is_signed && HighHalf(t, a, b) != 0 ? t.largest() : t.Saturate(a * b + c);
  });
  check("clamp(a, min(b, c), max(b, c))",
        [](Wide a, Wide b, Wide c) { return std::clamp(a, std::min(b, c), std::max(b, c)); });
  check("clz(a)", [&](Wide a, Wide, Wide) { return t.bits - std::bit_width(bits(a)); });
  check("ctz(a)",
        [&](Wide a, Wide, Wide) { return std::min<uint32_t>(std::countr_zero(bits(a)), t.bits); });
  check("popcount(a)", [&](Wide a, Wide, Wide) { return std::popcount(bits(a)); });
  check("rotate(a, b)", [&](Wide a, Wide b, Wide) {
    const uint64_t count = bits(b) % t.bits;
    return Wide{bits(a)} << count | Wide{bits(a)} >> (t.bits - count);
  });
  check("bitselect(a, b, c)", [](Wide a, Wide b, Wide c) { return (a & ~c) | (b & c); });

  const uint64_t top = uint64_t{1} << (t.bits - 1);
  const uint64_t values[] = {0,
                             1,
                             2,
                             11,
                             ~0ULL,
                             ~1ULL,
                             top,
                             top - 1,
                             top + 1,
                             uint64_t{1} << t.bits / 2,
                             0x9e3779b97f4a7c15};
  std::vector<Inputs> inputs;
  for (const uint64_t a : values) {
    for (const uint64_t b : values) {
      for (const uint64_t c : values) inputs.push_back({a, b, c});
    }
  }
  RunChecks(t, checks, inputs);
}

INSTANTIATE_TEST_SUITE_P(, IntegerBuiltins, testing::ValuesIn(kIntegers), NameOf);

// Conversions.

Exact RoundToWhole(Exact x, std::string_view mode) {
  if (mode == "_rte") return std::nearbyint(x);
  if (mode == "_rtp") return std::ceil(x);
  return mode == "_rtn" ? std::floor(x) : std::trunc(x);
}

std::optional<uint64_t> ExpectInteger(const Scalar& from, const Scalar& to, std::string_view mode,
                                      bool saturate, uint64_t encoding) {
  const Exact x = RoundToWhole(from.Value(encoding), mode);
  const Exact fitted = std::clamp<Exact>(x, to.smallest(), to.largest());
  if (from.is_float && !saturate && x != fitted) return std::nullopt;
  return std::isnan(x) ? 0 : static_cast<uint64_t>(static_cast<Wide>(saturate ? fitted : x));
}

std::optional<uint64_t> ExpectFloat(const Scalar& to, std::string_view mode, Exact x) {
  if (std::isnan(x)) return std::nullopt;
  if (std::isinf(x) || x == 0) return EncodeFloat(static_cast<double>(x), to.bits);
  const Exact largest = LargestFloat(to.bits);
  const int min_exponent = 1 - std::ilogb(largest);
  // The device's own conversion may flush subnormals.
  if (to.bits > 16 && std::ilogb(x) < min_exponent && (mode.empty() || mode == "_rte"))
    return std::nullopt;
  const int unit =
      std::max(std::ilogb(x), min_exponent) + 1 - static_cast<int>(FloatPrecision(to.bits));
  Exact rounded =
      std::ldexp(RoundToWhole(std::ldexp(x, -unit), mode.empty() ? "_rte" : mode), unit);
  if (mode == "_rtz" || mode == (x < 0 ? "_rtp" : "_rtn"))
    rounded = std::clamp(rounded, -largest, largest);
  return EncodeFloat(static_cast<double>(rounded), to.bits);
}

// Powers of two and their neighbors, with the ties of each narrower format.
std::vector<Inputs> ConversionInputs(const Scalar& type) {
  std::vector<Inputs> inputs;
  for (const int exponent : {-140, -26, -25, -24, -15, -14, -1, 0,  1,  2,  7,  8,  11,
                             15,   16,  24,  25,  31,  32,  53, 54, 62, 63, 64, 128}) {
    for (const Exact factor : {0.0L, 1.0L, 1.25L, 1.5L, 1 + 0x1p-11L, 1 + 0x3p-11L, 1 - 0x1p-12L,
                               1 + 0x1p-24L, 1 + 0x3p-24L, 1 - 0x1p-25L, 1 + 0x1p-53L}) {
      for (const int sign : {1, -1}) {
        const Exact x = std::ldexp(factor, exponent) * sign;
        const uint64_t encoding = type.is_float ? EncodeFloat(static_cast<double>(x), type.bits)
                                                : static_cast<Wide>(std::fmod(x, 0x1p64L));
        for (const int step : {-1, 0, 1}) inputs.push_back({encoding + step});
      }
    }
  }
  // Subnormal inputs may be flushed too.
  std::erase_if(inputs, [&](const Inputs& in) {
    const Exact x = std::fabs(type.Value(in[0]));
    return type.is_float && x != 0 &&
           x < DecodeFloat(1ULL << (FloatPrecision(type.bits) - 1), type.bits);
  });
  return inputs;
}

class Conversions : public testing::TestWithParam<Scalar> {};

TEST_P(Conversions, RoundAndSaturateAsNamed) {
  const Scalar& from = GetParam();
  std::vector<Check> checks;
  for (const std::string_view mode : {"", "_rte", "_rtz", "_rtp", "_rtn"}) {
    for (const Scalar& to : kIntegers) {
      for (const bool saturate : {false, true}) {
        if (!from.is_float && !mode.empty()) continue;
        checks.push_back(
            {Concat("convert_", to.name, saturate ? "_sat" : "", mode, "(a)"), to,
             [=](const Inputs& in) { return ExpectInteger(from, to, mode, saturate, in[0]); }});
      }
    }
    const auto check_float = [&](std::string expression, const Scalar& to) {
      checks.push_back({std::move(expression), to, [=](const Inputs& in) {
                          return ExpectFloat(to, mode, from.Value(in[0]));
                        }});
    };
    for (const Scalar& to : kFloats) check_float(Concat("convert_", to.name, mode, "(a)"), to);
    if (from.is_float && from.bits > 16)
      check_float(Concat("vstore_half", mode, "(a, 0, h), storage"), kHalf);
  }
  RunChecks(from, checks, ConversionInputs(from));
}

INSTANTIATE_TEST_SUITE_P(FromIntegers, Conversions, testing::ValuesIn(kIntegers), NameOf);
INSTANTIATE_TEST_SUITE_P(FromFloats, Conversions, testing::ValuesIn(kFloats), NameOf);

TEST(HalfStorage, LoadsEveryHalf) {
  std::vector<Inputs> inputs(0x8000);
  for (uint64_t i = 0; i < inputs.size(); ++i) inputs[i] = {i, i | 0x8000};
  std::vector<Check> checks;
  for (const int i : {0, 1}) {
    checks.push_back(
        {Concat("storage = ", "ab"[i], ", vload_half(0, h)"), kFloat,
         [=](const Inputs& in) { return ExpectFloat(kFloat, "", kHalf.Value(in[i])); }});
  }
  RunChecks({"ushort", 16}, checks, inputs);
}

// Division and roots of doubles. These tests name no driver, so the library's code does them.

uint64_t BitsOf(double x) { return std::bit_cast<uint64_t>(x); }

// Special values, random ones, and those whose results are nearest to a tie.
std::vector<Inputs> DivisionInputs() {
  std::vector<Inputs> inputs;
  constexpr double kLargest = std::numeric_limits<double>::max();
  const double edges[] = {0.0,  -0.0,      1,         -49,         2 - 0x1p-52, 1 + 0x1p-52,
                          2,    0x1p-1074, 0x3p-1074, 0x1p-1022,   kLargest,    4 - 0x1p-51,
                          1e-3, HUGE_VAL,  -HUGE_VAL, std::nan("")};
  for (const double a : edges) {
    for (const double b : edges) inputs.push_back({BitsOf(a), BitsOf(b)});
  }
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
  for (int round = 0; round < 2000; ++round) {
    inputs.push_back({random(), random()});
    const Exact divisor = 1 + std::ldexp(random() >> 12, -52);
    const Exact tie = 1 + std::ldexp(static_cast<Exact>(random() >> 11 | 1), -53);
    inputs.push_back({BitsOf(tie * divisor), BitsOf(divisor)});
    inputs.push_back({BitsOf(tie * tie), BitsOf(tie * tie)});
    inputs.push_back({BitsOf(1 + round * 0x1p-52), BitsOf(1 - round * 0x1p-53)});
    // The quotient is subnormal, and close to a tie there.
    const Exact small_tie = std::ldexp(static_cast<Exact>(random() >> (12 + round % 52) | 1), -75);
    inputs.push_back({BitsOf(small_tie * divisor), BitsOf(divisor * 0x1p1000)});
  }
  return inputs;
}

TEST(Doubles, DivideAndTakeRootsCorrectlyRounded) {
  const Scalar& type = kFloats[2];
  std::vector<Check> checks;
  const auto check = [&](const std::string& expression, double (*exact)(double, double)) {
    const auto expected = [=](const Inputs& in) {
      const double result = exact(std::bit_cast<double>(in[0]), std::bit_cast<double>(in[1]));
      return std::isnan(result) ? UINT64_MAX : BitsOf(result);
    };
    checks.push_back(
        {Concat("c = ", expression, ", isnan(c) ? as_double(-1L) : c"), type, expected});
  };
  check("a / b", [](double a, double b) { return a / b; });
  check("((double2)(1, a) / b).y", [](double a, double b) { return a / b; });
  check("a / 49", [](double a, double) { return a / 49; });
  check("a / -8", [](double a, double) { return a / -8; });
  check("sqrt(a)", [](double a, double) { return std::sqrt(a); });
  RunChecks(type, checks, DivisionInputs());
}

}  // namespace
}  // namespace refract
