#include "tools/kernel_benchmark/workloads.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>
#include <utility>

namespace refract::kernel_benchmark {
namespace {

// These must match the sizes in kernels.cl and kernels.wgsl.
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

// Whether every value was written, and a sample of about 1,000 are close to `expected(index)`.
template <typename Expected>
bool AreNear(const std::vector<float>& values, double tolerance, Expected expected) {
  const size_t step = values.size() / 1000 | 1;
  for (size_t index = 0; index < values.size(); index += step) {
    if (std::abs(values[index] - expected(index)) > tolerance) return false;
  }
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

Launch InLine(const char* kernel, size_t count, std::vector<BufferId> buffers,
              std::optional<uint32_t> integer = {}) {
  return {kernel, {count, 1}, {kGroup, 1}, std::move(buffers), integer};
}

Launch InSquare(const char* kernel, size_t side, std::vector<BufferId> buffers) {
  return {kernel, {side, side}, {kTile, kTile}, std::move(buffers), side};
}

bool MatrixProduct(Session& session, size_t side) {
  const size_t n = side / 2;
  const std::vector<float> a = RandomFloats(n * n, 1);
  const std::vector<float> b = RandomFloats(n * n, 2);
  const BufferId c = session.AllocateWords(n * n);
  session.AddLaunch(InSquare("matrix_product", n, {session.Upload(a), session.Upload(b), c}));
  return AreNear(session.RunAndRead<float>(c), n * 1e-5, [&](size_t index) {
    double sum = 0;
    for (size_t k = 0; k < n; ++k) sum += double{a[index / n * n + k]} * b[k * n + index % n];
    return sum;
  });
}

bool Reduction(Session& session, size_t side) {
  const size_t groups = side / 2;
  const std::vector<uint32_t> values = RandomWords(side * side);
  const BufferId sums = session.AllocateWords(groups);
  session.AddLaunch(
      InLine("reduce", groups * kGroup, {session.Upload(values), sums}, values.size()));
  const std::vector<uint32_t> partial = session.RunAndRead<uint32_t>(sums);
  return std::reduce(partial.begin(), partial.end()) == std::reduce(values.begin(), values.end());
}

BufferId AddScan(Session& session, BufferId values, size_t count) {
  const size_t groups = count / kGroup;
  const size_t padded_groups = std::max(groups, kGroup);  // Padding changes no earlier sum.
  const BufferId sums = session.AllocateWords(count);
  const BufferId totals = session.AllocateWords(padded_groups);
  session.AddLaunch(InLine("scan_groups", count, {values, sums, totals}));
  if (groups > 1) {
    const BufferId scanned_totals = AddScan(session, totals, padded_groups);
    session.AddLaunch(InLine("add_earlier_groups", count, {sums, scanned_totals}));
  }
  return sums;
}

bool Scan(Session& session, size_t side) {
  std::vector<uint32_t> values = RandomWords(side * side);
  const BufferId sums = AddScan(session, session.Upload(values), values.size());
  std::inclusive_scan(values.begin(), values.end(), values.begin());
  return session.RunAndRead<uint32_t>(sums) == values;
}

// Runs a kernel that makes one square of floats from another.
std::vector<float> MapSquare(Session& session, const char* kernel, const std::vector<float>& in,
                             size_t side) {
  const BufferId out = session.AllocateWords(in.size());
  session.AddLaunch(InSquare(kernel, side, {session.Upload(in), out}));
  return session.RunAndRead<float>(out);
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
  const BufferId rows = session.AllocateWords(groups * kGroup);
  session.AddLaunch(
      InLine("histogram", groups * kGroup, {session.Upload(words), rows}, words.size()));

  std::array<int64_t, kGroup> missing = {};
  for (const std::byte byte : std::as_bytes(std::span(words))) ++missing[static_cast<size_t>(byte)];
  const std::vector<uint32_t> counts = session.RunAndRead<uint32_t>(rows);
  for (size_t index = 0; index < counts.size(); ++index) missing[index % kGroup] -= counts[index];
  return std::ranges::count(missing, 0) == kGroup;
}

bool NBody(Session& session, size_t side) {
  const size_t count = std::max(side * side / 512, 2 * kGroup);
  const std::vector<float> bodies = RandomFloats(count * 4);
  const BufferId accelerations = session.AllocateWords(bodies.size());
  session.AddLaunch(InLine("n_body", count, {session.Upload(bodies), accelerations}, count));
  return AreNear(session.RunAndRead<float>(accelerations), count * 1e-4, [&](size_t index) {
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
  // The expected results: SHA-256 applied 16 times to 32 bytes that are zero except for the first
  // big-endian word, which is 0 or 1.
  constexpr int kRounds = 16;
  using Digest = std::array<uint32_t, 8>;
  constexpr std::array kDigests = {Digest{0x2d3ed015, 0x0be70d26, 0xdabe1fe2, 0xacba2773,
                                          0x52340a86, 0xdd60e8dd, 0xb8edf05a, 0xd34fa525},
                                   Digest{0x965f6d4c, 0x03043669, 0xcede6d67, 0xc4406874,
                                          0xe8527a3c, 0xbed0bccb, 0x469fb305, 0xef0d725b}};

  std::vector<uint32_t> seeds = RandomWords(side * side / 32);
  for (uint32_t& seed : seeds) seed %= kDigests.size();
  const BufferId digests = session.AllocateWords(seeds.size() * Digest().size());
  session.AddLaunch(InLine("sha256", seeds.size(), {session.Upload(seeds), digests}, kRounds));
  return std::ranges::equal(session.RunAndRead<Digest>(digests), seeds, {}, {},
                            [&](uint32_t seed) { return kDigests[seed]; });
}

bool Waves(Session& session, size_t side) {
  constexpr int kTerms = 16;
  const std::vector<float> in = RandomFloats(side * side / 4);
  const BufferId out = session.AllocateWords(in.size());
  session.AddLaunch(InLine("waves", in.size(), {session.Upload(in), out}, kTerms));
  return AreNear(session.RunAndRead<float>(out), 1e-4, [&](size_t index) {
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
  const BufferId out = session.AllocateWords(kGroup);
  session.AddLaunch(InLine("touch", kGroup, {out}));
  return session.RunAndRead<uint32_t>(out) == std::vector<uint32_t>(kGroup, 1);
}

}  // namespace refract::kernel_benchmark
