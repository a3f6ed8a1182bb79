// The driver's calls to the compiler. Each function adds its diagnostics to a build log.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "icd/binary.h"
#include "refract/compiler.h"

namespace refract::icd {

// A compile that failed. The call that asked for it chooses the error code, with ErrorCodeFor.
struct BuildFailure : std::runtime_error {
  BuildFailure(Status why, const std::string& log) : std::runtime_error(log), status(why) {}
  Status status;
};

// Each API call has its own error codes for a wrong program and for wrong options, so the caller
// supplies those. The codes for a lack of memory and for a fault in Refract are always the same.
cl_int ErrorCodeFor(Status status, cl_int if_rejected, cl_int if_invalid_options);

struct SourceUnit {
  std::string text;
  std::vector<std::string> options;
  // Each header's name and text. If two have the same name, the first is used.
  std::vector<std::pair<std::string, std::string>> headers;
};

// These return an executable, an object and a binary of `type`. Each throws a BuildFailure if it
// fails.
Binary BuildSource(const SourceUnit& unit, std::string& log);
Binary CompileSource(const SourceUnit& unit, std::string& log);
Binary LinkObjects(std::span<const std::string> objects, cl_program_binary_type type,
                   std::string& log);

// Whether the kernel requires a sub-group size that the device lacks.
bool NeedsAbsentSubgroupSize(const EntryPoint& kernel);

// A launch may need the program compiled in another way than it was built.
struct Variant {
  bool uses_addresses = false;
  bool is_in_parts = false;  // For work-groups that are not uniform.
  friend bool operator==(Variant, Variant) = default;
};

Code CompileVariant(const std::string& object, Variant variant);  // Throws an Error.

void CheckOptions(const std::vector<std::string>& options, std::string& log);
// Fails with CL_INVALID_BINARY unless the bytes are an object.
void CheckObject(const std::string& object);

}  // namespace refract::icd
