#include "runtime/program_memory.h"

#include <algorithm>
#include <span>

#include "base/concat.h"
#include "runtime/slots.h"

namespace refract::runtime {
namespace {

using Kind = HiddenArgument::Kind;

// The rest of the buffer, after the given bytes, is filled with zeros.
std::unique_ptr<Buffer> CreateFilled(Device& device, size_t size, std::span<const uint8_t> bytes) {
  const size_t limit = device.info().limits.buffer_size;
  if (size > limit) {
    throw Unsupported(
        Concat(size, " bytes of program-scope data are past the device's limit of ", limit));
  }
  Bytes contents(size);
  std::ranges::copy(std::as_bytes(bytes), contents.begin());
  std::unique_ptr<Buffer> buffer = device.CreateBuffer(size);
  buffer->Write(0, contents);
  return buffer;
}

}  // namespace

void ProgramMemory::Prepare(Program& program, size_t entry_point, Launch& launch) {
  const EntryPoint& kernel = reflection_.entry_points[entry_point];
  if (FindHidden(kernel, Kind::kConstantData) != nullptr) {
    const std::span<const uint8_t> bytes = reflection_.constant_data;
    const std::scoped_lock lock(constants_mutex_);
    if (!constants_) constants_ = CreateFilled(device_, bytes.size(), bytes);
    launch.constant_data = {.buffer = constants_.get(), .size = bytes.size()};
  }
  if (const HiddenArgument* data = FindHidden(kernel, Kind::kProgramData)) {
    const std::scoped_lock lock(variables_->mutex);
    std::unique_ptr<Buffer>& buffer = variables_->buffer;
    if (!buffer) buffer = CreateVariables(data->size, program, entry_point, launch);
    launch.program_data = {.buffer = buffer.get(), .size = data->size};
  }
}

std::unique_ptr<Buffer> ProgramMemory::CreateVariables(size_t size, Program& program,
                                                       size_t entry_point, Launch launch) {
  std::unique_ptr<Buffer> buffer = CreateFilled(device_, size, reflection_.program_data);
  if (FindHidden(reflection_.entry_points[entry_point], Kind::kProgramSetup) != nullptr) {
    launch.program_data = {.buffer = buffer.get(), .size = size};
    launch.workgroup_count = {1, 1, 1};
    launch.sets_up_program = true;
    program.Dispatch(entry_point, launch);
  }
  return buffer;
}

}  // namespace refract::runtime
