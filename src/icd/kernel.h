#pragma once

#include <memory>
#include <mutex>
#include <variant>
#include <vector>

#include "icd/memory.h"
#include "icd/program.h"
#include "icd/shared_memory.h"

namespace refract::icd {

class Kernel : public ContextObject {
 public:
  using Handle = cl_kernel;
  static constexpr cl_int kInvalid = CL_INVALID_KERNEL;
  static constexpr const char* kNoun = "a kernel";

  struct Unset {};
  struct SharedPointer {
    std::weak_ptr<SharedAllocation> allocation;
    size_t offset;
  };
  // OpenCL says that setting an argument does not keep a memory object alive, so we hold only a
  // weak reference. A null pointer, a value or a size of local memory is stored in the form that
  // the runtime takes.
  using Argument = std::variant<Unset, std::weak_ptr<Memory>, SharedPointer, runtime::Argument>;

  // Fails unless the program has an executable with a kernel of that name.
  Kernel(const Ref<Program>& program, std::string_view name);
  ~Kernel() override;

  const Ref<Program>& program() const { return program_; }
  const std::shared_ptr<Executable>& executable() const { return executable_; }
  size_t index() const { return index_; }
  const EntryPoint& entry_point() const { return executable_->reflection().entry_points[index_]; }
  // Fails if there is no such parameter.
  const Resource& Parameter(cl_uint index) const;

  std::vector<Argument> arguments() const;
  void SetArgument(size_t index, Argument argument);

  // Returns the local memory that the kernel declares, plus that of its current arguments.
  size_t LocalMemory() const;
  // The most work-items that a work-group of this kernel can have.
  size_t LargestGroup() const;

 private:
  Ref<Program> program_;
  std::shared_ptr<Executable> executable_;
  size_t index_;
  mutable std::mutex mutex_;
  std::vector<Argument> arguments_;
};

}  // namespace refract::icd
