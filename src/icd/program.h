#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "icd/executable.h"
#include "icd/object.h"

namespace refract::icd {

class Program : public ContextObject {
 public:
  using Handle = cl_program;
  static constexpr cl_int kInvalid = CL_INVALID_PROGRAM;
  static constexpr const char* kNoun = "a program";

  // The outcome of the latest build, compile or link.
  struct State {
    cl_build_status status = CL_BUILD_NONE;
    std::string options;
    std::string log;
    std::shared_ptr<const Binary> binary = std::make_shared<Binary>();
    std::shared_ptr<Executable> executable;
  };

  // A program is made from source, from a binary or by linking. A linked program has neither source
  // nor a given binary.
  Program(Ref<Context> context, std::optional<std::string> source,
          std::shared_ptr<const Binary> given_binary);

  const std::optional<std::string>& source() const { return source_; }
  const std::shared_ptr<const Binary>& given_binary() const { return given_binary_; }
  State state() const;

  // Calls `translate`, keeps its result as the program's binary, and loads that if it is an
  // executable. Fails at once if the program is in use. If translating or loading throws, the state
  // records the failure and the exception is rethrown.
  void Build(const char* options, const std::function<Binary(std::string& log)>& translate);

  // Both functions fail unless the program has an executable. While a kernel is attached, the
  // program cannot be built again.
  std::shared_ptr<Executable> RequireExecutable() const;
  std::shared_ptr<Executable> AttachKernel();
  void DetachKernel();

 private:
  const std::optional<std::string> source_;
  const std::shared_ptr<const Binary> given_binary_;
  mutable std::recursive_mutex mutex_;
  State state_;
  size_t kernel_count_ = 0;
};

}  // namespace refract::icd
