// Refract's C++ interface. Start at Compile below; options.h has what it takes, and reflection.h
// and diagnostic.h have what it returns. refract.h is the same interface for C.
//
// Nothing here exits, prints or throws, and calls on different threads share no mutable state.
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
#include "refract/version.h"

namespace refract {

enum class Language : uint8_t {
  kWgsl,
  kOpenCl,
  kMsl,     // Can be checked, but not compiled.
  kObject,  // The output of Target::kObject, from this release or an earlier one.
  // WGSL with imports and conditions. Unlike WGSL, it reads other files.
  kWesl [[maybe_unused]],
  kSpirv [[maybe_unused]],  // A binary module for Vulkan, in either byte order.
};

// Program text in UTF-8, or the bytes of an object or of SPIR-V. The strings need to stay valid
// only during the call that takes them.
struct Source {
  Language language = Language::kWgsl;
  std::string_view name;  // Shown in diagnostics. Headers and imports are found from this path.
  std::string_view text;
};

enum class Status : uint8_t {
  kOk,
  kRejected,        // The source is wrong, or asks for what the target lacks.
  kInvalidOptions,  // The options are invalid, whatever the source.
  kUnavailable,     // A part of Refract that the call needs is not installed.
  // An enumerator that is added to an existing enum is [[maybe_unused]], so that compilers do not
  // warn about older switches that lack it.
  kInternalError [[maybe_unused]],  // A fault in Refract.
  kOutOfMemory [[maybe_unused]],
  kCancelled [[maybe_unused]],  // The host set Options::cancel.
};

struct Result {
  Status status = Status::kOk;
  std::vector<Diagnostic> diagnostics;  // At least one error, unless the status is kOk.
  std::string code;                     // Text, or SPIR-V's words in the host's byte order.
  Reflection reflection;
  std::vector<std::string> included_files;
  // What `code` was made for. The version has the form of Options::msl_version: 120 is Vulkan 1.2,
  // 230 is MSL 2.3, 620 is shader model 6.2, and 310 is GLSL ES 3.10. It is 0 if there is no code,
  // or if the target has no versions.
  Target target = Target::kSpirv;
  uint32_t target_version = 0;

  bool ok() const { return status == Status::kOk; }
};

// Checks that the source is valid in its language, without generating code. It needs no entry point
// and no override values.
REFRACT_API Result Check(const Source& source, const Options& options = {});

REFRACT_API Result Compile(const Source& source, const Options& options = {});

// Compiles several OpenCL C units or objects, and links them into one program. With Target::kObject
// the result is a library, which may leave symbols undefined.
REFRACT_API Result Compile(std::span<const Source> units, const Options& options = {});

// Sources that are parsed once, and can then be compiled for many entry points, overrides and
// targets. A Program copies what it needs from the sources and never changes, so threads may share
// it. Copying a Program is cheap.
class REFRACT_API Program {
 public:
  explicit Program(const Source& source, const Options& options = {});
  explicit Program(std::span<const Source> units, const Options& options = {});

  // The status and diagnostics of the parse. Its reflection has only the overrides, the constants,
  // and each entry point's name, stage and overrides.
  const Result& parsed() const;

  // Returns what refract::Compile would, but uses the constructor's `opencl_options` and the
  // headers that the constructor read. It parses again only if an option that affects the front end
  // differs: `safety` for WGSL, and the usable `features` or the workarounds for doubles for OpenCL
  // C. For WESL it uses the constructor's packages and modules, and adds `wesl.definitions` to the
  // constructor's, so one Program serves every variant of a shader. SPIR-V is always read again.
  Result Compile(const Options& options = {}) const;

  // Reports the errors that `options.overrides` cause in a pipeline, and makes no code. The
  // result's reflection has the overrides' values and the sizes that they lead to, but no slots.
  //
  // `kept` is the reflection of a compile with Options::keep_overrides. The values that were built
  // into that code then count too, and the result's reflection is a copy of it with the values and
  // sizes filled in: all that a host needs to specialize the code.
  Result CheckOverrides(const Options& options, const Reflection* kept = nullptr) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

// Such as "0.1.0".
REFRACT_API std::string_view Version();

}  // namespace refract
