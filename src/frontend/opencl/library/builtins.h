// This folder turns calls of OpenCL C's builtin functions into IR. Start at Builtins::Emit, which
// offers a call to each family of builtins in library.h. Simple builtins are emitted as ops; the
// rest are written in OpenCL C, in source/, and imported from archive.h.
//
// Work-item functions, barriers, atomics, as_type and printf are in ../emit instead.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "frontend/opencl/library/archive.h"
#include "ir/builder.h"
#include "ir/module.h"

namespace refract::opencl_library {

// A call whose overload Clang has chosen.
struct Call {
  std::string_view name;  // As in the source: "sin", "convert_int4_sat_rte", "vload_half2".
  ir::TypeId result;
  // Each has its parameter's type, so the second argument of fmin(float4, float) is a scalar. A
  // sampler_t is a u32.
  ir::Values arguments;
};

enum class Subnormals : uint8_t {
  kOfDoubles,
  kOfDoublesAndFloatChoices,  // Also makes fmin and fmax exact for subnormal floats.
};

struct Precision {
  bool relaxed_math = false;        // -cl-fast-relaxed-math.
  bool demotes_doubles = false;     // A builtin on doubles computes in float.
  bool rounds_float_roots = false;  // -cl-fp32-correctly-rounded-divide-sqrt.
};

class Library;

// Use one Builtins for each module, since it remembers which functions it has added.
class Builtins {
 public:
  // The archive is empty while it is itself being built.
  Builtins(ir::Module& module, Archive archive, Precision precision);
  ~Builtins();

  // Emits the call at the builder's position, and adds the functions that it needs to the module.
  // Returns an absent value for a void builtin, and nothing if the library lacks the builtin.
  std::optional<ir::Value> Emit(ir::Builder& builder, const Call& call);

  // Call the next three only after every function has its body.

  // Makes the module's division and sqrt of doubles correctly rounded, and its rsqrt accurate.
  void RoundDivisionsAndRoots();
  // Makes the source's own division of floats correctly rounded.
  void RoundFloatDivisions();
  // Makes the module's arithmetic right for subnormals, on a device that flushes them.
  void KeepSubnormals(Subnormals which);

 private:
  std::unique_ptr<Library> library_;
};

}  // namespace refract::opencl_library
