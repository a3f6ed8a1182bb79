#include "tools/kernel_benchmark/workloads.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>

namespace refract::kernel_benchmark {
namespace {

// As in kernels.cl.
constexpr size_t kGroup = 256;
constexpr size_t kTile = 16;

std::vector<uint32_t> RandomWords(size_t count, uint32_t seed = 1) {
  std::vector<uint32_t> words(count);
  std::ranges::generate(words, std::mt19937(seed));
  return words;
}

// From 0 to 1.
std::vector<float> RandomFloats(size_t count, uint32_t seed = 1) {
  std::vector<float> floats(count);
  std::ranges::transform(RandomWords(count, seed), floats.begin(),
                         [](uint32_t word) { return word * 0x1p-32F; });
  return floats;
}

// Whether every value was written, and a thousand or so are near to `expected(index)`.
template <typename Expected>
bool AreNear(const std::vector<float>& values, double tolerance, Expected expected) {
  const size_t step = values.size() / 1000 | 1;
  for (size_t index = 0; index < values.size(); index += step) {
    if (std::abs(values[index] - expected(index)) > tolerance) return false;
  }
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

bool MatrixProduct(Session& session, size_t side) {
  const size_t n = side / 2;
  const std::vector<float> a = RandomFloats(n * n, 1);
  const std::vector<float> b = RandomFloats(n * n, 2);
  const cl::Buffer c = session.Allocate<float>(n * n);
  session.AddLaunch("matrix_product", {n, n}, {kTile, kTile}, session.Upload(a), session.Upload(b),
                    c, static_cast<cl_int>(n));
  session.Run();
  return AreNear(session.Download<float>(c), n * 1e-5, [&](size_t index) {
    double sum = 0;
    for (size_t k = 0; k < n; ++k) sum += double{a[index / n * n + k]} * b[k * n + index % n];
    return sum;
  });
}

bool Reduction(Session& session, size_t side) {
  const size_t groups = side / 2;
  const std::vector<uint32_t> values = RandomWords(side * side);
  const cl::Buffer sums = session.Allocate<uint32_t>(groups);
  session.AddLaunch("reduce", groups * kGroup, kGroup, session.Upload(values), sums,
                    cl::Local(kGroup * sizeof(uint32_t)), static_cast<cl_uint>(values.size()));
  session.Run();
  const std::vector<uint32_t> partial = session.Download<uint32_t>(sums);
  return std::reduce(partial.begin(), partial.end()) == std::reduce(values.begin(), values.end());
}

cl::Buffer AddScan(Session& session, const cl::Buffer& values, size_t count) {
  const size_t groups = count / kGroup;
  const size_t padded_groups = std::max(groups, kGroup);  // Earlier sums ignore what follows.
  cl::Buffer sums = session.Allocate<uint32_t>(count);
  const cl::Buffer totals = session.Allocate<uint32_t>(padded_groups);
  session.AddLaunch("scan_groups", count, kGroup, values, sums, totals);
  if (groups > 1) {
    const cl::Buffer scanned_totals = AddScan(session, totals, padded_groups);
    session.AddLaunch("add_earlier_groups", count, kGroup, sums, scanned_totals);
  }
  return sums;
}

bool Scan(Session& session, size_t side) {
  std::vector<uint32_t> values = RandomWords(side * side);
  const cl::Buffer sums = AddScan(session, session.Upload(values), values.size());
  session.Run();
  std::inclusive_scan(values.begin(), values.end(), values.begin());
  return session.Download<uint32_t>(sums) == values;
}

// Runs a kernel that makes one square of floats from another.
std::vector<float> MapSquare(Session& session, const char* kernel, const std::vector<float>& in,
                             size_t side) {
  const cl::Buffer out = session.Allocate<float>(in.size());
  session.AddLaunch(kernel, {side, side}, {kTile, kTile}, session.Upload(in), out,
                    static_cast<cl_int>(side));
  session.Run();
  return session.Download<float>(out);
}

bool Stencil(Session& session, size_t side) {
  const std::vector<float> in = RandomFloats(side * side);
  return AreNear(MapSquare(session, "stencil", in, side), 1e-6, [&](size_t index) {
    const size_t x = index % side;
    const size_t y = index / side;
    const double around = in[index - (x > 0)] + in[index + (x + 1 < side)] +
                          in[index - (y > 0) * side] + in[index + (y + 1 < side) * side];
    return 0.5 * in[index] + 0.125 * around;
  });
}

bool Transpose(Session& session, size_t side) {
  const std::vector<float> in = RandomFloats(side * side);
  return AreNear(MapSquare(session, "transpose", in, side), 0,
                 [&](size_t index) { return in[index % side * side + index / side]; });
}

bool Histogram(Session& session, size_t side) {
  const size_t groups = side / 2;
  const std::vector<uint32_t> words = RandomWords(side * side);
  const cl::Buffer rows = session.Allocate<uint32_t>(groups * kGroup);
  session.AddLaunch("histogram", groups * kGroup, kGroup, session.Upload(words), rows,
                    static_cast<cl_uint>(words.size()));
  session.Run();

  std::array<int64_t, kGroup> missing = {};
  for (const std::byte byte : std::as_bytes(std::span(words))) ++missing[static_cast<size_t>(byte)];
  const std::vector<uint32_t> counts = session.Download<uint32_t>(rows);
  for (size_t index = 0; index < counts.size(); ++index) missing[index % kGroup] -= counts[index];
  return std::ranges::count(missing, 0) == kGroup;
}

bool NBody(Session& session, size_t side) {
  const size_t count = side * 16;
  const std::vector<float> bodies = RandomFloats(count * 4);
  const cl::Buffer accelerations = session.Allocate<cl_float4>(count);
  session.AddLaunch("n_body", count, kGroup, session.Upload(bodies), accelerations,
                    static_cast<cl_int>(count));
  session.Run();
  return AreNear(session.Download<float>(accelerations), count * 1e-4, [&](size_t index) {
    const size_t axis = index % 4;
    const float* self = &bodies[index - axis];
    double sum = 0;
    for (size_t other = 0; other < count; ++other) {
      const float* body = &bodies[other * 4];
      const std::array<double, 4> way = {body[0] - self[0], body[1] - self[1], body[2] - self[2]};
      const double square = std::inner_product(way.begin(), way.end(), way.begin(), 0.01);
      sum += way[axis] * body[3] / (square * std::sqrt(square));
    }
    return sum;
  });
}

bool Sha256(Session& session, size_t side) {
  // SHA-256 applied 16 times to 32 bytes that start with the big-endian word 0, and with 1.
  constexpr cl_int kRounds = 16;
  using Digest = std::array<uint32_t, 8>;
  constexpr std::array kDigests = {Digest{0x2d3ed015, 0x0be70d26, 0xdabe1fe2, 0xacba2773,
                                          0x52340a86, 0xdd60e8dd, 0xb8edf05a, 0xd34fa525},
                                   Digest{0x965f6d4c, 0x03043669, 0xcede6d67, 0xc4406874,
                                          0xe8527a3c, 0xbed0bccb, 0x469fb305, 0xef0d725b}};

  std::vector<uint32_t> seeds = RandomWords(side * side / 32);
  for (uint32_t& seed : seeds) seed %= kDigests.size();
  const cl::Buffer digests = session.Allocate<Digest>(seeds.size());
  session.AddLaunch("sha256", seeds.size(), kGroup, session.Upload(seeds), digests, kRounds);
  session.Run();
  return std::ranges::equal(session.Download<Digest>(digests), seeds, {}, {},
                            [&](uint32_t seed) { return kDigests[seed]; });
}

bool Waves(Session& session, size_t side) {
  constexpr cl_int kTerms = 16;
  const std::vector<float> in = RandomFloats(side * side / 4);
  const cl::Buffer out = session.Allocate<float>(in.size());
  session.AddLaunch("waves", in.size(), kGroup, session.Upload(in), out, kTerms);
  session.Run();
  return AreNear(session.Download<float>(out), 2e-5, [&](size_t index) {
    const double x = in[index];
    double sum = 0;
    for (int k = 1; k <= kTerms; ++k) {
      sum += std::sin(k * x * 6) * std::exp(-x / k) * std::pow(x + k, -0.75);
    }
    return sum;
  });
}

constexpr auto kWorkloads = std::to_array<Workload>({
    {"matrix product", MatrixProduct},
    {"reduction", Reduction},
    {"scan", Scan},
    {"stencil", Stencil},
    {"transpose", Transpose},
    {"histogram", Histogram},
    {"n-body", NBody},
    {"SHA-256", Sha256},
    {"sin, exp and pow", Waves},
});

}  // namespace

std::span<const Workload> Workloads() { return kWorkloads; }

bool PrepareLaunch(Session& session, size_t /*side*/) {
  const cl::Buffer out = session.Allocate<uint32_t>(kGroup);
  session.AddLaunch("touch", kGroup, kGroup, out);
  session.Run();
  return session.Download<uint32_t>(out) == std::vector<uint32_t>(kGroup, 1);
}

}  // namespace refract::kernel_benchmark
