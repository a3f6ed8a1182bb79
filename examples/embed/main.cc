// Compiles a WGSL shader and an OpenCL C kernel, runs both on Vulkan, and checks what they
// computed.

#include <refract/compiler.h>

#include <iostream>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "dispatch.h"

namespace {

constexpr refract::Source kScale = {refract::Language::kWgsl, "scale.wgsl", R"(
  override group_size: u32;
  @group(0) @binding(0) var<uniform> factor: f32;
  @group(1) @binding(2) var<storage, read_write> data: array<f32>;

  @compute @workgroup_size(group_size)
  fn scale(@builtin(global_invocation_id) id: vec3u) {
    data[id.x] *= factor;
  })"};

constexpr refract::Source kSum = {refract::Language::kOpenCl, "sum.cl", R"(
  kernel void sum(global const float* data, float start, local float* partial, global float* sums) {
    const size_t i = get_local_id(0);
    partial[i] = data[get_global_id(0)];
    for (size_t step = get_local_size(0) / 2; step > 0; step /= 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
      if (i < step) partial[i] += partial[i + step];
    }
    if (i == 0) sums[get_group_id(0)] = start + partial[0];
  })"};

constexpr uint32_t kGroups = 4;
constexpr uint32_t kGroupSize = 64;

refract::Result CompileOrThrow(const refract::Source& source, refract::Options options = {}) {
  // Device enables no optional feature, so the code must do without them.
  options.features = {};
  options.vulkan = refract::VulkanVersion::k1_1;
  refract::Result result = refract::Compile(source, options);
  for (const refract::Diagnostic& diagnostic : result.diagnostics) {
    std::cerr << refract::Format(diagnostic);
  }
  if (!result.ok()) throw std::runtime_error(std::string(source.name) + " did not compile");
  return result;
}

Argument BytesOf(std::span<float> values) { return std::as_writable_bytes(values); }

std::vector<float> Count(size_t count) {
  std::vector<float> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0.0F);
  return numbers;
}

void Expect(const char* language, const std::vector<float>& got, const std::vector<float>& wanted) {
  if (got != wanted) throw std::runtime_error(std::string(language) + " gave wrong values");
  std::cout << language << ": all " << got.size() << " values are right\n";
}

void RunWgsl(Device& device) {
  float factor[] = {2.5F};
  std::vector<float> data = Count(kGroups * kGroupSize);
  std::vector<float> wanted = data;
  for (float& value : wanted) value *= factor[0];

  Dispatch(device, CompileOrThrow(kScale, {.overrides = {{"group_size", kGroupSize}}}),
           {.entry_point = "scale",
            .arguments = {{"factor", BytesOf(factor)}, {"data", BytesOf(data)}},
            .workgroups = {kGroups, 1, 1}});
  Expect("WGSL", data, wanted);
}

void RunOpenCl(Device& device) {
  float start[] = {0.5F};
  std::vector<float> data = Count(kGroups * kGroupSize);
  std::vector<float> partial(kGroupSize);
  std::vector<float> sums(kGroups);
  std::vector<float> wanted(kGroups, start[0]);
  for (size_t i = 0; i < data.size(); ++i) wanted[i / kGroupSize] += data[i];

  Dispatch(device, CompileOrThrow(kSum),
           {.entry_point = "sum",
            .arguments = {{"data", BytesOf(data)},
                          {"start", BytesOf(start)},
                          {"partial", BytesOf(partial)},
                          {"sums", BytesOf(sums)}},
            .workgroups = {kGroups, 1, 1},
            .workgroup_size = {kGroupSize, 1, 1}});
  Expect("OpenCL C", sums, wanted);
}

}  // namespace

int main() {
  try {
    Device device;
    RunWgsl(device);
    RunOpenCl(device);
  } catch (const std::exception& error) {
    std::cerr << "embed: " << error.what() << '\n';
    return 1;
  }
  return 0;
}
