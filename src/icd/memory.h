// What buffers and images have in common. Both are boxes of elements: a buffer is one row of bytes.
#pragma once

#include <cstdlib>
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
    Pitches pitches;  // Of the host's view: what a map shows.
    size_t size;
    void* host_pointer = nullptr;  // Only with CL_MEM_USE_HOST_PTR.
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

  // Each fails as the enqueuing calls must. A box must be within the object.
  Box BoxOf(const size_t* origin, const size_t* region) const;
  void CheckHostMayRead() const;
  void CheckHostMayWrite() const;

  // Commands' work. `host` is where the box starts.
  virtual void Read(const Box& box, std::byte* host, const Pitches& pitches) = 0;
  virtual void Write(const Box& box, const std::byte* host, const Pitches& pitches) = 0;

  // Where maps show it: the application's own memory, the device's if the host shares it, or else a
  // copy that is allocated on first use.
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
  // Destroyed before the parent, and so called before the parent's.
  DestructorCallbacks<Handle> destructor_callbacks_{handle()};
  mutable std::mutex mutex_;
  std::unique_ptr<void, decltype(&std::free)> host_copy_{nullptr, &std::free};
  std::vector<Mapping> mappings_;
};

// Checks the flags that an object is created with, and gives those that it then has.
cl_mem_flags CheckFlags(cl_mem_flags flags);
cl_mem_flags CheckFlags(cl_mem_flags flags, const void* host_pointer);
cl_mem_flags InheritFlags(cl_mem_flags flags, const Memory& parent);

// No property is defined yet, so this gives an empty list or a lone 0.
std::vector<cl_mem_properties> CheckMemoryProperties(const cl_mem_properties* list);

}  // namespace refract::icd
