// What buffers and images have in common. Both are boxes of elements: a buffer is one row of bytes.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "icd/object.h"
#include "icd/region.h"

namespace refract::icd {

class Memory : public ContextObject {
 public:
  using Handle = cl_mem;
  static constexpr cl_int kInvalid = CL_INVALID_MEM_OBJECT;
  static constexpr const char* kNoun = "a memory object";

  struct Description {
    cl_mem_object_type type;
    cl_mem_flags flags;
    Triple extent;
    Pitches pitches;  // The pitches that the application sees when it maps the object.
    size_t size;
    void* host_pointer = nullptr;  // This is set only with CL_MEM_USE_HOST_PTR.
    Ref<Memory> parent;            // The buffer that a sub-buffer or an image is part of.
    size_t offset = 0;             // Within the parent.
    std::vector<cl_mem_properties> properties;
  };

  struct Mapping {
    void* pointer;
    Box box;
    bool writes;
  };

  Memory(Ref<Context> context, Description description);

  const Description& description() const { return description_; }
  bool Has(cl_mem_flags flags) const { return (description_.flags & flags) != 0; }
  DestructorCallbacks<Handle>& destructor_callbacks() { return destructor_callbacks_; }

  // These check a command's arguments, and fail with the codes that the clEnqueue* calls must
  // return. A box must lie within the object.
  Box BoxOf(const size_t* origin, const size_t* region) const;
  void CheckHostMayRead() const;
  void CheckHostMayWrite() const;

  // These carry out commands. `host` points to the box's first element in host memory.
  virtual void Read(const Box& box, std::byte* host, const Pitches& pitches) = 0;
  virtual void Write(const Box& box, const std::byte* host, const Pitches& pitches) = 0;

  // Returns the memory that a map shows. That is the application's own memory if it gave some, the
  // device's memory if the host can reach it, or else a copy that is allocated on first use.
  std::byte* HostView();
  bool IsHostViewACopy() const;

  void AddMapping(const Mapping& mapping);
  // Fails if no map returned that pointer.
  Mapping TakeMapping(void* pointer);
  cl_uint CountMappings() const;

 protected:
  // The device's memory, if the host can reach it.
  virtual std::byte* SharedMemory() const { return nullptr; }

 private:
  Description description_;
  // This member is destroyed before the parent is released, so a sub-buffer's callbacks run before
  // its parent's.
  DestructorCallbacks<Handle> destructor_callbacks_{handle()};
  mutable std::mutex mutex_;
  std::shared_ptr<std::byte> host_copy_;
  std::vector<Mapping> mappings_;
};

// Checks the flags that an object is created with, and gives those that it then has.
cl_mem_flags CheckFlags(cl_mem_flags flags);
cl_mem_flags CheckFlags(cl_mem_flags flags, const void* host_pointer);
cl_mem_flags InheritFlags(cl_mem_flags flags, const Memory& parent);

// OpenCL defines no properties for memory objects yet, so the result is empty or holds only the
// final 0.
std::vector<cl_mem_properties> CheckMemoryProperties(const cl_mem_properties* list);

void CheckMigration(cl_uint count, const void* objects, cl_mem_migration_flags flags);

}  // namespace refract::icd
