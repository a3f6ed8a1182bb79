#include "icd/buffer.h"

#include <cstdint>
#include <utility>

#include "icd/context.h"
#include "icd/device.h"
#include "icd/entry.h"
#include "icd/shared_memory.h"

namespace refract::icd {
namespace {

Memory::Description Describe(cl_mem_flags flags, size_t size) {
  Require(size != 0, CL_INVALID_BUFFER_SIZE, "the size is 0");
  const Triple extent = {size, 1, 1};
  return {CL_MEM_OBJECT_BUFFER, flags, extent, Pitches::Tight(1, extent), size};
}

// If a device says that it shares the host's memory, programs skip their transfers. So on such a
// device the buffer must use the application's memory in place.
std::shared_ptr<runtime::Buffer> CreateStorage(const Device& device,
                                               const Memory::Description& buffer) {
  auto* const host = static_cast<std::byte*>(buffer.host_pointer);
  if ((buffer.flags & CL_MEM_USE_HOST_PTR) != 0 &&
      reinterpret_cast<uintptr_t>(host) % device.BufferAlignment() == 0) {
    if (auto wrapped = device.driver().WrapHostMemory({host, buffer.size})) return wrapped;
  }
  std::shared_ptr<runtime::Buffer> storage = device.driver().CreateBuffer(buffer.size);
  if (host != nullptr) storage->Write(0, {host, buffer.size});
  return storage;
}

Ref<Buffer> CreateBufferWithProperties(const Ref<Context>& context,
                                       const cl_mem_properties* properties, cl_mem_flags flags,
                                       size_t size, void* host_pointer) {
  const Device& device = *TheDevice();
  Memory::Description description = Describe(CheckFlags(flags, host_pointer), size);
  description.host_pointer = host_pointer;
  description.properties = CheckMemoryProperties(properties);
  Require(size <= device.LargestAllocation(), CL_INVALID_BUFFER_SIZE, size,
          " bytes are more than the device's ", device.LargestAllocation());
  if (const auto shared = FindAllocation(*context, host_pointer, 1);
      shared && (flags & CL_MEM_USE_HOST_PTR) != 0) {
    Require(FindAllocation(*context, host_pointer, size) != nullptr, CL_INVALID_BUFFER_SIZE,
            "the buffer goes past the end of its shared virtual memory");
    return std::make_shared<Buffer>(context, std::move(description),
                                    std::shared_ptr<runtime::Buffer>(shared, &shared->buffer()),
                                    shared->OffsetOf(host_pointer));
  }
  std::shared_ptr<runtime::Buffer> storage = CreateStorage(device, description);
  return std::make_shared<Buffer>(context, std::move(description), std::move(storage));
}

Ref<Buffer> CreateBuffer(const Ref<Context>& context, cl_mem_flags flags, size_t size,
                         void* host_pointer) {
  return CreateBufferWithProperties(context, nullptr, flags, size, host_pointer);
}

Ref<Buffer> CreateSubBuffer(const Ref<Buffer>& parent, cl_mem_flags flags,
                            cl_buffer_create_type type, const void* create_info) {
  Require(!parent->description().parent, CL_INVALID_MEM_OBJECT, "it is a sub-buffer itself");
  Require(type == CL_BUFFER_CREATE_TYPE_REGION && create_info != nullptr, CL_INVALID_VALUE,
          "a sub-buffer needs a cl_buffer_region");
  const auto [origin, size] = *static_cast<const cl_buffer_region*>(create_info);
  Memory::Description description = Describe(InheritFlags(flags, *parent), size);
  description.offset = origin;
  const size_t start = parent->StartOf(origin, size);
  const size_t alignment = TheDevice()->BufferAlignment();
  Require(origin % alignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET, "the origin ", origin,
          " is not a multiple of ", alignment);
  description.parent = parent;
  return std::make_shared<Buffer>(parent->context(), std::move(description), parent->storage(),
                                  start);
}

}  // namespace

Buffer::Buffer(Ref<Context> context, Description description,
               std::shared_ptr<runtime::Buffer> storage, size_t start)
    : Memory(std::move(context), std::move(description)),
      storage_(std::move(storage)),
      start_(start) {}

std::byte* Buffer::SharedMemory() const {
  std::byte* const memory = storage_->host_memory();
  return memory != nullptr ? memory + start_ : nullptr;
}

runtime::BufferRange Buffer::range() const { return {storage_.get(), start_, description().size}; }

size_t Buffer::StartOf(size_t offset, size_t size) const {
  Require(SaturatingSum(offset, size) <= description().size, CL_INVALID_VALUE, size, " bytes from ",
          offset, " go past the buffer's ", description().size);
  return start_ + offset;
}

void Buffer::Read(const Box& box, std::byte* host, const Pitches&) {
  storage_->Read(start_ + box.origin[0], {host, box.size[0]});
}

void Buffer::Write(const Box& box, const std::byte* host, const Pitches&) {
  storage_->Write(start_ + box.origin[0], {host, box.size[0]});
}

void AddBufferCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(CreateBuffer);
  REFRACT_ENTRY(CreateBufferWithProperties);
  REFRACT_ENTRY(CreateSubBuffer);
}

}  // namespace refract::icd
