#include "evaluate.h"

#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>

#include "base/concat.h"
#include "refract/compiler.h"

namespace refract::ulp {
namespace {

constexpr size_t kWorkgroupSize = 64;

// Each sample takes four elements of `reals`: the arguments x, y and z, and then the result.
constexpr size_t kRealsPerSample = 4;
constexpr std::string_view kKernel = R"(
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
kernel void evaluate(global T* reals, global const int* integers) {
  global T* sample = reals + 4 * get_global_id(0);
  const T x = sample[0], y = sample[1], z = sample[2];
  const int n = integers[get_global_id(0)];
  T t;
  int i;
  sample[3] = EXPRESSION;
}
)";

Result CompileKernel(const runtime::DeviceInfo& device, const Format& format,
                     std::string_view expression) {
  Options options;
  options.target = device.target;
  options.features = device.features;
  options.driver = device.driver;
  options.opencl_options = {Concat("-DT=", format.name), Concat("-DT3=", format.name, 3),
                            Concat("-DU=", format.unsigned_name),
                            Concat("-DEXPRESSION=", expression)};
  if (!device.features.Has(Feature::kSubnormals)) {
    options.opencl_options.emplace_back("-cl-emulate-denorms");
  }
  Result result = Compile(Source{Language::kOpenCl, "evaluate.cl", kKernel}, options);
  if (!result.ok()) throw std::runtime_error(refract::Format(result.diagnostics.front()));
  return result;
}

}  // namespace

std::vector<double> Evaluate(runtime::Device& device, const Format& format,
                             std::string_view expression, std::span<const Sample> samples) {
  const size_t count = RoundUp(samples.size(), kWorkgroupSize);
  const size_t size = format.bits / 8;
  runtime::Bytes reals(count * kRealsPerSample * size);
  std::vector<int32_t> integers(count);
  for (size_t i = 0; i < samples.size(); ++i) {
    size_t slot = i * kRealsPerSample;
    for (const double argument : {samples[i].x, samples[i].y, samples[i].z}) {
      const uint64_t encoding = EncodeFloat(argument, format.bits);
      std::memcpy(&reals[slot++ * size], &encoding, size);
    }
    integers[i] = samples[i].n;
  }

  runtime::Launch launch;
  launch.workgroup_count[0] = static_cast<uint32_t>(count / kWorkgroupSize);
  launch.workgroup_size[0] = kWorkgroupSize;
  std::vector<std::unique_ptr<runtime::Buffer>> buffers;
  for (const auto bytes : {std::as_bytes(std::span(reals)), std::as_bytes(std::span(integers))}) {
    buffers.push_back(device.CreateBuffer(bytes.size()));
    buffers.back()->Write(0, bytes);
    launch.arguments.emplace_back(runtime::BufferRange{buffers.back().get(), 0, bytes.size()});
  }
  const Result compiled = CompileKernel(device.info(), format, expression);
  device.CreateProgram(compiled.code, compiled.reflection)->Dispatch(0, launch);
  buffers[0]->Read(0, reals);

  std::vector<double> results;
  for (size_t i = 0; i < samples.size(); ++i) {
    uint64_t encoding = 0;
    std::memcpy(&encoding, &reals[((i + 1) * kRealsPerSample - 1) * size], size);
    results.push_back(DecodeFloat(encoding, format.bits));
  }
  return results;
}

}  // namespace refract::ulp
