#include "icd/memory.h"

#include <algorithm>
#include <bit>
#include <new>
#include <utility>

#include "base/numbers.h"
#include "icd/context.h"
#include "icd/device.h"
#include "icd/entry.h"
#include "icd/queue.h"
#include "icd/shared_memory.h"

namespace refract::icd {
namespace {

constexpr cl_mem_flags kKernelAccess = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
constexpr cl_mem_flags kHostAccess =
    CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
constexpr cl_mem_flags kHostMemory =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
constexpr size_t kPageSize = 4096;

// Transfers to and from pinned memory are faster. But pinned memory is all resident from the start,
// however little of it is mapped. So a large buffer gets it only if it has CL_MEM_ALLOC_HOST_PTR.
std::shared_ptr<std::byte> AllocateHostCopy(const Memory::Description& object) {
  constexpr size_t kLargestPinnedUnasked = size_t{256} << 20;
  const size_t size = RoundUp(object.size, kPageSize);
  if (object.type == CL_MEM_OBJECT_BUFFER &&
      ((object.flags & CL_MEM_ALLOC_HOST_PTR) != 0 || size <= kLargestPinnedUnasked)) {
    if (auto pinned = TheDevice()->driver().AllocatePinned(size)) return pinned;
  }
  static constexpr std::align_val_t kAlignment{kPageSize};
  return {static_cast<std::byte*>(::operator new(size, kAlignment, std::nothrow)),
          [](std::byte* old) { ::operator delete(old, kAlignment); }};
}

Info GetMemObjectInfo(const Ref<Memory>& memory, cl_mem_info name) {
  const Memory::Description& description = memory->description();
  switch (name) {
    case CL_MEM_REFERENCE_COUNT:
      return Value<cl_uint>(memory->reference_count());
    case CL_MEM_CONTEXT:
      return HandleValue(memory->context());
    case CL_MEM_TYPE:
      return Value<cl_mem_object_type>(description.type);
    case CL_MEM_FLAGS:
      return Value<cl_mem_flags>(description.flags);
    case CL_MEM_SIZE:
      return Value<size_t>(description.size);
    case CL_MEM_HOST_PTR:
      return Value<void*>(description.host_pointer);
    case CL_MEM_MAP_COUNT:
      return Value<cl_uint>(memory->CountMappings());
    case CL_MEM_ASSOCIATED_MEMOBJECT:
      return HandleValue(description.parent);
    case CL_MEM_OFFSET:
      return Value<size_t>(description.offset);
    case CL_MEM_USES_SVM_POINTER:
      return Value<cl_bool>(FindAllocation(*memory->context(), description.host_pointer, 1) !=
                            nullptr);
    case CL_MEM_PROPERTIES:
      return List<cl_mem_properties>(description.properties);
    default:
      UnknownQuery(name);
  }
}

void SetMemObjectDestructorCallback(const Ref<Memory>& memory,
                                    DestructorCallbacks<cl_mem>::Function function,
                                    void* user_data) {
  memory->destructor_callbacks().Add(function, user_data);
}

// There is only one device, so migrating has nothing to do.
Command EnqueueMigrateMemObjects(const Ref<Queue>& queue, cl_uint count, const cl_mem* objects,
                                 cl_mem_migration_flags flags) {
  CheckMigration(count, static_cast<const void*>(objects), flags);
  for (cl_mem object : std::span(objects, count)) {
    Require(Lookup<Memory>(object)->context() == queue->context(), CL_INVALID_CONTEXT,
            "a memory object is of another context");
  }
  return {queue, CL_COMMAND_MIGRATE_MEM_OBJECTS};
}

}  // namespace

Memory::Memory(Ref<Context> context, Description description)
    : ContextObject(std::move(context)), description_(std::move(description)) {
  if (!Has(CL_MEM_USE_HOST_PTR)) {
    description_.host_pointer = nullptr;
  } else if (description_.parent) {
    description_.host_pointer = description_.parent->HostView() + description_.offset;
  }
}

Box Memory::BoxOf(const size_t* origin, const size_t* region) const {
  const Box box = MakeBox(origin, region);
  for (size_t axis = 0; axis < 3; ++axis) {
    Require(SaturatingSum(box.origin[axis], box.size[axis]) <= description_.extent[axis],
            CL_INVALID_VALUE, "along axis ", axis, ", ", box.size[axis], " elements from ",
            box.origin[axis], " go past the object's ", description_.extent[axis]);
  }
  return box;
}

void Memory::CheckHostMayRead() const {
  Require(!Has(CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS), CL_INVALID_OPERATION,
          "the object's flags forbid the host to read it");
}

void Memory::CheckHostMayWrite() const {
  Require(!Has(CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS), CL_INVALID_OPERATION,
          "the object's flags forbid the host to write it");
}

std::byte* Memory::HostView() {
  if (description_.parent) return description_.parent->HostView() + description_.offset;
  if (description_.host_pointer) return static_cast<std::byte*>(description_.host_pointer);
  if (std::byte* shared = SharedMemory()) return shared;
  const std::lock_guard lock(mutex_);
  if (!host_copy_) host_copy_ = AllocateHostCopy(description_);
  Require(host_copy_ != nullptr, CL_MAP_FAILURE, "the host has no memory for the map");
  return host_copy_.get();
}

bool Memory::IsHostViewACopy() const {
  if (description_.parent) return description_.parent->IsHostViewACopy();
  if (description_.host_pointer) return description_.host_pointer != SharedMemory();
  return SharedMemory() == nullptr;
}

void Memory::AddMapping(const Mapping& mapping) {
  const std::lock_guard lock(mutex_);
  mappings_.push_back(mapping);
}

Memory::Mapping Memory::TakeMapping(void* pointer) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(mappings_, pointer, &Mapping::pointer);
  Require(found != mappings_.end(), CL_INVALID_VALUE, "no map of the object gave that pointer");
  const Mapping mapping = *found;
  mappings_.erase(found);
  return mapping;
}

cl_uint Memory::CountMappings() const {
  const std::lock_guard lock(mutex_);
  return mappings_.size();
}

cl_mem_flags CheckFlags(cl_mem_flags flags) {
  Require((flags & ~(kKernelAccess | kHostAccess | kHostMemory)) == 0, CL_INVALID_VALUE,
          "the flags have unknown bits");
  Require(std::popcount(flags & kKernelAccess) <= 1 && std::popcount(flags & kHostAccess) <= 1 &&
              ((flags & CL_MEM_USE_HOST_PTR) == 0 || std::popcount(flags & kHostMemory) == 1),
          CL_INVALID_VALUE, "some of the flags exclude each other");
  return flags == 0 ? CL_MEM_READ_WRITE : flags;
}

cl_mem_flags CheckFlags(cl_mem_flags flags, const void* host_pointer) {
  flags = CheckFlags(flags);
  const bool wanted = (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0;
  Require(wanted == (host_pointer != nullptr), CL_INVALID_HOST_PTR,
          "a host pointer goes with CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR, and only so");
  return flags;
}

cl_mem_flags InheritFlags(cl_mem_flags flags, const Memory& parent) {
  CheckFlags(flags);
  Require((flags & kHostMemory) == 0, CL_INVALID_VALUE, "the flags for host memory are inherited");
  const auto narrow = [&](cl_mem_flags group, cl_mem_flags anything, cl_mem_flags nothing) {
    const cl_mem_flags inherited = parent.description().flags & group;
    const cl_mem_flags own = flags & group;
    if (own == 0) return inherited;
    Require(inherited == 0 || inherited == anything || own == inherited || own == nothing,
            CL_INVALID_VALUE, "the flags allow an access that the buffer's forbid");
    return own;
  };
  return narrow(kKernelAccess, CL_MEM_READ_WRITE, 0) |
         narrow(kHostAccess, 0, CL_MEM_HOST_NO_ACCESS) | (parent.description().flags & kHostMemory);
}

std::vector<cl_mem_properties> CheckMemoryProperties(const cl_mem_properties* list) {
  return Properties<cl_mem_properties>(list, {}, CL_INVALID_PROPERTY).as_given;
}

void CheckMigration(cl_uint count, const void* objects, cl_mem_migration_flags flags) {
  constexpr cl_mem_migration_flags kKnown =
      CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
  Require(count != 0 && objects != nullptr, CL_INVALID_VALUE, "the list of objects is empty");
  Require((flags & ~kKnown) == 0, CL_INVALID_VALUE, "the flags have unknown bits");
}

void AddMemoryCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY_AS(RetainMemObject, Retain<Memory>);
  REFRACT_ENTRY_AS(ReleaseMemObject, Release<Memory>);
  REFRACT_ENTRY(GetMemObjectInfo);
  REFRACT_ENTRY(SetMemObjectDestructorCallback);
  REFRACT_ENTRY(EnqueueMigrateMemObjects);
}

}  // namespace refract::icd
