// A builtin of OpenCL C that is not an op becomes an ordinary function, whose body works on every
// target. The function also records which builtin it is, so that a target that has the same builtin
// can call its own and leave the body out.
#pragma once

#include <cstdint>

#include "base/names.h"

namespace refract::ir {

// A builtin has a kind of its own if some back end treats it specially.
enum class BuiltinKind : uint8_t {
  kNone,  // The function is not a builtin.
  kOther,
  kAbsDiff,
  kAddSat,
  kCopysign,
  kFma,
  kHadd,
  kMadHi,
  kMadSat,
  kNormalize,
  kRhadd,
  kRotate,
  kRound,
  kSign,
  kStep,
  kSubSat,
  kSaturatingConversion,  // Any convert_T_sat.
  kSubgroupFunction,      // Any sub_group_*.
  kCommonMath,            // A math function that Metal has by the same name, such as sin or pow.
  // These three are ours, and have no name in OpenCL C.
  kHidden,      // Returns its argument, which the driver's optimizer must not see through.
  kDecodeHalf,  // (u16) -> f32, as vload_half converts.
  kEncodeHalf,  // (f32) -> u16, as vstore_half converts by default.
};

struct Builtin {
  // Gives a name its kind. Nothing else may look into the name of a builtin.
  static Builtin Named(const Names& names, Name opencl_name);

  explicit operator bool() const { return kind != BuiltinKind::kNone; }

  BuiltinKind kind = BuiltinKind::kNone;
  Name opencl_name;  // For printing only. An example is "convert_int4_sat_rte".
};

}  // namespace refract::ir
