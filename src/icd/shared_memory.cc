#include "icd/shared_memory.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <mutex>
#include <span>

#include "base/numbers.h"
#include "icd/buffer.h"
#include "icd/device.h"
#include "icd/entry.h"
#include "icd/event.h"
#include "icd/queue.h"

namespace refract::icd {
namespace {

uintptr_t AddressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

struct Registry {
  struct Entry {
    const Context* context;  // It is only compared, never followed.
    std::shared_ptr<SharedAllocation> allocation;
  };

  std::mutex mutex;
  std::map<uintptr_t, Entry> by_start;
};

// It is never destroyed, because applications free memory from their own static destructors.
Registry& TheRegistry() {
  static auto* const registry = new Registry;
  return *registry;
}

void* SVMAlloc(const Ref<Context>& context, cl_svm_mem_flags flags, size_t size,
               cl_uint alignment) {
  RequireSharedMemory();
  const Device& device = *TheDevice();
  Require(flags == 0 || flags == CL_MEM_READ_WRITE || flags == CL_MEM_READ_ONLY ||
              flags == CL_MEM_WRITE_ONLY,
          CL_INVALID_VALUE, "the flags are unknown, conflict, or ask for fine-grained memory");
  Require(size != 0 && size <= device.LargestAllocation(), CL_INVALID_BUFFER_SIZE,
          "the size must be from 1 to ", device.LargestAllocation());
  Require(alignment == 0 || (std::has_single_bit(alignment) && alignment <= sizeof(cl_long16)),
          CL_INVALID_VALUE, "an alignment is a power of two up to 128, not ", alignment);
  const auto allocation =
      std::make_shared<SharedAllocation>(device.driver(), device.sharing(), size);
  Require(allocation->IsShared(), CL_OUT_OF_RESOURCES, "the device cannot take the memory");
  const std::lock_guard lock(TheRegistry().mutex);
  TheRegistry().by_start[AddressOf(allocation->start())] = {context.get(), allocation};
  return allocation->start();
}

void SVMFree(const Ref<Context>& context, void* pointer) {
  if (pointer == nullptr) return;
  const auto allocation = RequireAllocation(*context, pointer, 0, CL_INVALID_VALUE);
  Require(allocation->start() == pointer, CL_INVALID_VALUE, "clSVMAlloc did not give that pointer");
  const std::lock_guard lock(TheRegistry().mutex);
  TheRegistry().by_start.erase(AddressOf(pointer));
}

// Makes a command that the host carries out, once the device has done the earlier ones.
Command OnHost(const Ref<Queue>& queue, cl_command_type type, std::function<void()> work,
               cl_bool blocking = CL_FALSE) {
  RequireSharedMemory();
  const auto run = [work = std::move(work)] {
    runtime::Device& device = TheDevice()->driver();
    device.Wait(device.Submit());
    work();
  };
  return {queue, type, run, blocking};
}

Command EnqueueSVMFree(const Ref<Queue>& queue, cl_uint count, void** given,
                       void(CL_CALLBACK* function)(cl_command_queue, cl_uint, void**, void*),
                       void* user_data) {
  RequireSharedMemory();
  Require((count == 0) == (given == nullptr), CL_INVALID_VALUE, "the list and its length disagree");
  auto release = [=, pointers = std::vector(given, given + count)]() mutable {
    if (function != nullptr) return function(HandleOf(queue), count, pointers.data(), user_data);
    for (void* pointer : pointers) SVMFree(queue->context(), pointer);
  };
  return OnHost(queue, CL_COMMAND_SVM_FREE, release);
}

// Returns null if those bytes are up to date in the host's memory.
std::shared_ptr<SharedAllocation> FindShadowed(const Context& context, const void* pointer,
                                               size_t size) {
  const auto allocation = FindAllocation(context, pointer, 1);
  if (!allocation) return nullptr;
  RequireAllocation(context, pointer, size, CL_INVALID_VALUE);
  return allocation->has_shadow() ? allocation : nullptr;
}

// Either pointer may lead to ordinary host memory.
Command EnqueueSVMMemcpy(const Ref<Queue>& queue, cl_bool blocking, void* to, const void* from,
                         size_t size) {
  RequireSharedMemory();
  Require(to != nullptr && from != nullptr, CL_INVALID_VALUE, "a pointer is null");
  const auto [low, high] = std::minmax({AddressOf(to), AddressOf(from)});
  Require(high - low >= size, CL_MEM_COPY_OVERLAP, "the source and the destination overlap");
  if (size == 0) return {queue, CL_COMMAND_SVM_MEMCPY, nullptr, blocking};
  const auto target = FindShadowed(*queue->context(), to, size);
  const auto source = FindShadowed(*queue->context(), from, size);
  if (!target && !source) {
    return OnHost(queue, CL_COMMAND_SVM_MEMCPY, [=] { std::memcpy(to, from, size); }, blocking);
  }
  const auto copy = [=] {
    if (!source) {
      target->buffer().Write(target->OffsetOf(to), {static_cast<const std::byte*>(from), size});
    } else if (!target) {
      source->buffer().Read(source->OffsetOf(from), {static_cast<std::byte*>(to), size});
    } else {
      const runtime::BufferCopy run = {source->OffsetOf(from), target->OffsetOf(to), size};
      target->buffer().CopyFrom(source->buffer(), {&run, 1});
    }
  };
  return {queue, CL_COMMAND_SVM_MEMCPY, copy, blocking};
}

Command EnqueueSVMMemFill(const Ref<Queue>& queue, void* start, const void* pattern,
                          size_t pattern_size, size_t size) {
  const auto allocation = RequireAllocation(*queue->context(), start, size, CL_INVALID_VALUE);
  const size_t offset = allocation->OffsetOf(start);
  const runtime::Bytes copy = CheckPattern(pattern, pattern_size, offset, size);
  if (size == 0) return {queue, CL_COMMAND_SVM_MEMFILL};
  return {queue, CL_COMMAND_SVM_MEMFILL, [=] { allocation->buffer().Fill(offset, size, copy); }};
}

void EnqueueSVMMap(const Ref<Queue>& queue, cl_bool blocking, cl_map_flags flags, void* start,
                   size_t size, cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  const auto allocation = RequireAllocation(*queue->context(), start, size, CL_INVALID_VALUE);
  Require(size != 0 && flags <= CL_MAP_WRITE_INVALIDATE_REGION, CL_INVALID_VALUE,
          "the size is 0, or the flags are unknown or exclude each other");
  const std::span bytes(static_cast<std::byte*>(start), size);
  const auto fill = [=] {
    if (!allocation->has_shadow() || flags == CL_MAP_WRITE_INVALIDATE_REGION) return;
    allocation->buffer().Read(allocation->OffsetOf(start), bytes);
  };
  Deliver({queue, CL_COMMAND_SVM_MAP, fill, blocking}, wait_count, wait_list, event);
  allocation->AddMapping(bytes.first(flags == CL_MAP_READ ? 0 : size));
}

void EnqueueSVMUnmap(const Ref<Queue>& queue, void* start, cl_uint wait_count,
                     const cl_event* wait_list, cl_event* event) {
  const auto allocation = RequireAllocation(*queue->context(), start, 0, CL_INVALID_VALUE);
  // Check the wait list first, because a call that fails must leave the mapping in place.
  LookupWaitList(*queue, wait_count, wait_list);
  const auto write_back = [=, written = allocation->TakeMapping(start)] {
    if (!allocation->has_shadow() || written.empty()) return;
    allocation->buffer().Write(allocation->OffsetOf(start), written);
  };
  Deliver({queue, CL_COMMAND_SVM_UNMAP, write_back}, wait_count, wait_list, event);
}

Command EnqueueSVMMigrateMem(const Ref<Queue>& queue, cl_uint count, const void** starts,
                             const size_t* sizes, cl_mem_migration_flags flags) {
  RequireSharedMemory();
  CheckMigration(count, static_cast<const void*>(starts), flags);
  for (cl_uint index = 0; index < count; ++index) {
    RequireAllocation(*queue->context(), starts[index], sizes != nullptr ? sizes[index] : 0,
                      CL_INVALID_VALUE);
  }
  return {queue, CL_COMMAND_SVM_MIGRATE_MEM};
}

}  // namespace

void RequireSharedMemory() {
  Require(TheDevice()->has_shared_virtual_memory(), CL_INVALID_OPERATION,
          "the device does not support shared virtual memory");
}

std::shared_ptr<SharedAllocation> FindAllocation(const Context& context, const void* pointer,
                                                 size_t size) {
  const std::lock_guard lock(TheRegistry().mutex);
  const auto after = TheRegistry().by_start.upper_bound(AddressOf(pointer));
  if (after == TheRegistry().by_start.begin()) return nullptr;
  const auto& [owner, allocation] = std::prev(after)->second;
  const bool is_inside = SaturatingSum(allocation->OffsetOf(pointer), size) <= allocation->size();
  return is_inside && owner == &context ? allocation : nullptr;
}

std::shared_ptr<SharedAllocation> RequireAllocation(const Context& context, const void* pointer,
                                                    size_t size, cl_int code) {
  RequireSharedMemory();
  auto allocation = FindAllocation(context, pointer, size);
  Require(allocation != nullptr, code, "the memory is not from clSVMAlloc in this context");
  return allocation;
}

void AddSharedMemoryCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(SVMAlloc);
  REFRACT_ENTRY(SVMFree);
  REFRACT_ENTRY(EnqueueSVMFree);
  REFRACT_ENTRY(EnqueueSVMMemcpy);
  REFRACT_ENTRY(EnqueueSVMMemFill);
  REFRACT_ENTRY(EnqueueSVMMap);
  REFRACT_ENTRY(EnqueueSVMUnmap);
  REFRACT_ENTRY(EnqueueSVMMigrateMem);
}

}  // namespace refract::icd
