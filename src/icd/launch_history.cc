#include "icd/launch_history.h"

#include <algorithm>
#include <utility>
#include <variant>

#include "icd/error.h"
#include "platform/parallel.h"
#include "serial/pack.h"

namespace refract::icd {
namespace {

// A program that tries many sizes, as a tuner does, should not pay for them all at each build.
constexpr ptrdiff_t kShapesOfAKernel = 4;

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
}

void LaunchHistory::Prepare(runtime::Program& program) const {
  platform::ParallelFor(stored_.size(), 0, [&](size_t index) {
    const Shape& shape = stored_[index];
    runtime::Launch launch = {.workgroup_size = shape.workgroup_size};
    for (const uint64_t bytes : shape.local_bytes) {
      launch.arguments.emplace_back(runtime::WorkgroupMemory{bytes});
    }
    try {
      program.Prepare(shape.kernel, launch);
    } catch (const runtime::DriverError& error) {
      Report("an early pipeline", error);  // Only a launch that needs it should fail.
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
