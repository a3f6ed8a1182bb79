#include "icd/launch_history.h"

#include <algorithm>
#include <array>
#include <thread>
#include <utility>
#include <variant>

#include "icd/device.h"
#include "icd/error.h"
#include "platform/parallel.h"
#include "serial/pack.h"

namespace refract::icd {
namespace {

// A program that tries many sizes, as a tuner does, should not pay for them all at each build.
constexpr ptrdiff_t kShapesOfAKernel = 4;

// The first is also what we choose for most launches that give no local size.
constexpr auto kCommonSizes = std::to_array<runtime::Extent>(
    {{256, 1, 1}, {16, 16, 1}, {32, 8, 1}, {128, 1, 1}, {64, 1, 1}, {32, 1, 1}});
// Most guesses are wrong, so together they should take no longer than two small pipelines do.
constexpr size_t kGuessesForACore = 2;
constexpr size_t kLargestCodeToGuessFor = size_t{64} << 10;

}  // namespace

LaunchHistory::LaunchHistory(const Code& code) : entry_{"launches", code.text} {
  if (!serial::Unpack(entry_.Read().value_or(""), stored_)) stored_.clear();
  // Two programs can have the same code and yet differ in parameters that they never use.
  const std::vector<EntryPoint>& kernels = code.reflection.entry_points;
  std::erase_if(stored_, [&](const Shape& shape) {
    return shape.kernel >= kernels.size() ||
           !std::ranges::equal(kernels[shape.kernel].resources, shape.local_bytes,
                               [](const Resource& parameter, uint64_t bytes) {
                                 return (parameter.kind == Resource::Kind::kWorkgroupMemory) ==
                                        (bytes != 0);
                               });
  });
  seen_.insert(stored_.begin(), stored_.end());
  Guess(code);
}

void LaunchHistory::Guess(const Code& code) {
  // A driver for the CPU does most of its compiling at the launch anyway.
  const runtime::DeviceInfo& device = TheDevice()->info();
  if (device.is_cpu || device.target != Target::kSpirv) return;
  if (code.text.size() > kLargestCodeToGuessFor) return;
  const size_t most = kGuessesForACore * std::thread::hardware_concurrency();
  const std::vector<EntryPoint>& kernels = code.reflection.entry_points;
  for (const runtime::Extent& size : kCommonSizes) {
    for (size_t index = 0; index < kernels.size() && guesses_.size() < most; ++index) {
      const std::vector<Resource>& parameters = kernels[index].resources;
      if (std::ranges::count(parameters, Resource::Kind::kWorkgroupMemory, &Resource::kind) != 0) {
        continue;
      }
      Shape shape = {index, kernels[index].workgroup_size.value_or(size),
                     std::vector<uint64_t>(parameters.size())};
      if (seen_.insert(shape).second) guesses_.push_back(std::move(shape));
    }
  }
}

void LaunchHistory::Prepare(runtime::Program& program) const {
  platform::ParallelFor(stored_.size() + guesses_.size(), 0, [&](size_t index) {
    const bool is_guess = index >= stored_.size();
    const Shape& shape = is_guess ? guesses_[index - stored_.size()] : stored_[index];
    runtime::Launch launch = {.workgroup_size = shape.workgroup_size};
    for (const uint64_t bytes : shape.local_bytes) {
      launch.arguments.emplace_back(runtime::WorkgroupMemory{bytes});
    }
    try {
      program.Prepare(shape.kernel, launch);
    } catch (const runtime::DriverError& error) {
      // Only a launch that needs the pipeline should fail.
      if (!is_guess) Report("an early pipeline", error);
    }
  });
}

void LaunchHistory::Note(size_t kernel, const runtime::Launch& launch) {
  Shape shape = {kernel, launch.workgroup_size, std::vector<uint64_t>(launch.arguments.size())};
  for (size_t index = 0; index < launch.arguments.size(); ++index) {
    const auto* memory = std::get_if<runtime::WorkgroupMemory>(&launch.arguments[index]);
    if (memory != nullptr) shape.local_bytes[index] = memory->size;
  }
  if (!seen_.insert(shape).second) return;
  if (std::ranges::count(stored_, shape.kernel, &Shape::kernel) >= kShapesOfAKernel) {
    stored_.erase(std::ranges::find(stored_, shape.kernel, &Shape::kernel));
  }
  stored_.push_back(std::move(shape));
  entry_.Write(serial::Pack(stored_));
}

}  // namespace refract::icd
