// clSetKernelArg: checks what the application gives against the parameter, and copies it.

#include <cstring>

#include "base/numbers.h"
#include "icd/buffer.h"
#include "icd/entry.h"
#include "icd/image.h"
#include "icd/kernel.h"
#include "icd/sampler.h"

namespace refract::icd {
namespace {

class Given {
 public:
  Given(const Kernel& kernel, const Resource& parameter, size_t size, const void* value)
      : kernel_(kernel), parameter_(parameter), size_(size), value_(value) {}

  Kernel::Argument Convert() const {
    switch (parameter_.kind) {
      case Resource::Kind::kWorkgroupMemory:
        return AsLocalMemory();
      case Resource::Kind::kTexture:
      case Resource::Kind::kStorageTexture:
        return AsImage();
      case Resource::Kind::kSampler:
      case Resource::Kind::kValue:
        return IsSampler() ? AsSampler() : AsValue();
      case Resource::Kind::kStorageBuffer:
      case Resource::Kind::kUniformBuffer:
        break;
    }
    return AsBuffer();
  }

 private:
  template <typename... Pieces>
  void Expect(bool condition, cl_int code, const Pieces&... problem) const {
    Require(condition, code, "'", parameter_.name, "' of '", kernel_.entry_point().name, "' ",
            problem...);
  }

  void ExpectSize(size_t size) const {
    Expect(size_ == size, CL_INVALID_ARG_SIZE, "takes ", size, " bytes, not ", size_);
  }

  void* Handle() const {
    void* handle = nullptr;
    if (value_ != nullptr && size_ == sizeof handle) {
      std::memcpy(static_cast<void*>(&handle), value_, sizeof handle);
    }
    return handle;
  }

  template <typename T>
  Ref<T> AsObject() const {
    ExpectSize(sizeof(void*));
    const Ref<T> object = std::dynamic_pointer_cast<T>(Object::Find(Handle()));
    Expect(object && object->context() == kernel_.context(), T::kInvalid, "needs ", T::kNoun,
           " of the kernel's context");
    return object;
  }

  const DataType& Type() const { return kernel_.executable()->reflection().types[parameter_.type]; }

  // Compiled code takes a sampler as a uint. If a typedef hides the parameter's type, we can
  // recognize a sampler only from the argument.
  bool IsSampler() const {
    return parameter_.declaration.value().type_name == "sampler_t" ||
           (Type().size == sizeof(cl_uint) && size_ == sizeof(cl_sampler) &&
            std::dynamic_pointer_cast<Sampler>(Object::Find(Handle())));
  }

  static Kernel::Argument Copy(const void* value, size_t size) {
    const auto* first = static_cast<const std::byte*>(value);
    return runtime::Argument(runtime::Bytes(first, first + size));
  }

  Kernel::Argument AsValue() const {
    ExpectSize(RoundUp(Type().size, Type().alignment));  // Three lanes take the room of four.
    Expect(value_ != nullptr, CL_INVALID_ARG_VALUE, "needs a value");
    return Copy(value_, Type().size);
  }

  Kernel::Argument AsSampler() const {
    const cl_uint flags = AsObject<Sampler>()->Flags();
    return Copy(&flags, sizeof flags);
  }

  Kernel::Argument AsLocalMemory() const {
    Expect(value_ == nullptr, CL_INVALID_ARG_VALUE, "is local memory, which takes only a size");
    Expect(size_ != 0, CL_INVALID_ARG_SIZE, "is local memory, whose size cannot be 0");
    return runtime::Argument(runtime::WorkgroupMemory{size_});
  }

  Kernel::Argument AsBuffer() const {
    if (size_ == sizeof(cl_mem) && Handle() == nullptr) {
      return runtime::Argument(runtime::BufferRange());
    }
    return std::weak_ptr<Memory>(AsObject<Buffer>());
  }

  Kernel::Argument AsImage() const {
    using enum ParameterDeclaration::Access;
    const Ref<Image> image = AsObject<Image>();
    Expect(image->type().dimension == parameter_.texture.dimension &&
               image->type().arrayed == parameter_.texture.arrayed,
           CL_INVALID_ARG_VALUE, "needs another type of image");
    const auto access = parameter_.declaration.value().access;
    Expect(access == kReadOnly || !image->Has(CL_MEM_READ_ONLY), CL_INVALID_ARG_VALUE,
           "is written, and the image is CL_MEM_READ_ONLY");
    Expect(access == kWriteOnly || !image->Has(CL_MEM_WRITE_ONLY), CL_INVALID_ARG_VALUE,
           "is read, and the image is CL_MEM_WRITE_ONLY");
    Expect(access != kReadWrite || image->format().KeepsWhatIsWritten(), CL_INVALID_ARG_VALUE,
           "is read_write, which the image's format does not allow");
    return std::weak_ptr<Memory>(image);
  }

  const Kernel& kernel_;
  const Resource& parameter_;
  size_t size_;
  const void* value_;
};

void SetKernelArg(const Ref<Kernel>& kernel, cl_uint index, size_t size, const void* value) {
  kernel->SetArgument(index, Given(*kernel, kernel->Parameter(index), size, value).Convert());
}

void SetKernelArgSVMPointer(const Ref<Kernel>& kernel, cl_uint index, const void* pointer) {
  RequireSharedMemory();
  const Resource& parameter = kernel->Parameter(index);
  Require(parameter.kind == Resource::Kind::kStorageBuffer, CL_INVALID_ARG_VALUE, "'",
          parameter.name, "' is not a global or constant pointer");
  if (pointer == nullptr) {
    return kernel->SetArgument(index, runtime::Argument(runtime::BufferRange()));
  }
  const auto allocation = RequireAllocation(*kernel->context(), pointer, 0, CL_INVALID_ARG_VALUE);
  kernel->SetArgument(index, Kernel::SharedPointer{allocation, allocation->OffsetOf(pointer)});
}

// A kernel can reach every allocation without being told of it, so this call only checks.
void SetKernelExecInfo(const Ref<Kernel>& kernel, cl_kernel_exec_info name, size_t size,
                       const void* value) {
  RequireSharedMemory();
  if (name == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM) {
    Require(value != nullptr && size == sizeof(cl_bool), CL_INVALID_VALUE, "it takes a cl_bool");
    Require(*static_cast<const cl_bool*>(value) == CL_FALSE, CL_INVALID_OPERATION,
            "the device cannot reach memory that is not from clSVMAlloc");
    return;
  }
  Require(name == CL_KERNEL_EXEC_INFO_SVM_PTRS, CL_INVALID_VALUE, "there is no setting ", name);
  Require(size % sizeof(void*) == 0 && (value != nullptr || size == 0), CL_INVALID_VALUE,
          "it takes a list of pointers");
  for (const void* pointer : std::span(static_cast<void* const*>(value), size / sizeof(void*))) {
    if (pointer != nullptr) RequireAllocation(*kernel->context(), pointer, 0, CL_INVALID_VALUE);
  }
}

}  // namespace

void AddKernelArgumentCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(SetKernelArg);
  REFRACT_ENTRY(SetKernelArgSVMPointer);
  REFRACT_ENTRY(SetKernelExecInfo);
}

}  // namespace refract::icd
