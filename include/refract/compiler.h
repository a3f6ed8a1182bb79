// Refract's C++ interface. Nothing here exits, prints or throws, and calls on different threads
// share no mutable state.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "refract/diagnostic.h"
#include "refract/options.h"
#include "refract/reflection.h"

namespace refract {

enum class Language : uint8_t {
  kWgsl,
  kOpenCl,
  kMsl,     // Can be checked, but not compiled.
  kObject,  // What Target::kObject gave, in this release or an earlier one.
};

// Program text in UTF-8. It need only outlive the call that takes it.
struct Source {
  Language language = Language::kWgsl;
  std::string_view name;  // Shown in diagnostics; OpenCL's #include "..." looks beside it.
  std::string_view text;
};

enum class Status : uint8_t {
  kOk,
  kRejected,        // The source is wrong, or asks for what the target lacks.
  kInvalidOptions,  // The options make no sense, whatever the source.
  kUnavailable,     // A part of Refract that the call needs is not installed.
};

struct Result {
  Status status = Status::kOk;
  std::vector<Diagnostic> diagnostics;  // At least one error, unless the status is kOk.
  std::string code;                     // Text, or SPIR-V's words in the host's byte order.
  Reflection reflection;
  std::vector<std::string> included_files;

  bool ok() const { return status == Status::kOk; }
};

// The language's own verdict. It needs no entry point and no override values, and gives no code.
REFRACT_API Result Check(const Source& source, const Options& options = {});

REFRACT_API Result Compile(const Source& source, const Options& options = {});

// Compiles several OpenCL C units or objects, and links them into one program. For Target::kObject
// that is a library, which may leave symbols undefined.
REFRACT_API Result Compile(std::span<const Source> units, const Options& options = {});

// Sources that are parsed once, to be compiled for many entry points, overrides and targets. It
// keeps what it needs of them and never changes, so threads may share it. A copy is cheap.
class REFRACT_API Program {
 public:
  explicit Program(const Source& source, const Options& options = {});
  explicit Program(std::span<const Source> units, const Options& options = {});

  // The verdict and the warnings. Its reflection has only the overrides, and each entry point's
  // name and stage.
  const Result& parsed() const;

  // What refract::Compile would give, with the constructor's `opencl_options` and the headers that
  // it read. It parses again only if `safety`, or for OpenCL C the usable `features`, differ.
  Result Compile(const Options& options = {}) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

// Such as "0.1.0".
REFRACT_API std::string_view Version();

}  // namespace refract
