#include "ir/builtin.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace refract::ir {
namespace {

using enum BuiltinKind;

constexpr std::pair<std::string_view, BuiltinKind> kKinds[] = {
    {"abs_diff", kAbsDiff},
    {"add_sat", kAddSat},
    {"copysign", kCopysign},
    {"fma", kFma},
    {"hadd", kHadd},
    {"mad_hi", kMadHi},
    {"mad_sat", kMadSat},
    {"normalize", kNormalize},
    {"rhadd", kRhadd},
    {"rotate", kRotate},
    {"round", kRound},
    {"sign", kSign},
    {"step", kStep},
    {"sub_sat", kSubSat},
    {"hidden", kHidden},
    {"decode_half", kDecodeHalf},
    {"encode_half", kEncodeHalf},
};

constexpr std::string_view kCommonMathNames[] = {
    "acos",  "acosh", "asin",  "asinh", "atan",  "atan2", "atanh", "cos",   "cosh",
    "cospi", "exp",   "exp10", "exp2",  "fdim",  "fmod",  "log",   "log10", "log2",
    "pow",   "powr",  "sin",   "sinh",  "sinpi", "tan",   "tanh",  "tanpi"};

BuiltinKind KindOf(std::string_view name) {
  for (const auto& [known, kind] : kKinds) {
    if (known == name) return kind;
  }
  const std::string_view plain = name.starts_with("half_") ? name.substr(name.find('_') + 1) : name;
  if (std::ranges::count(kCommonMathNames, plain) != 0) return kCommonMath;
  if (name.starts_with("sub_group_")) return kSubgroupFunction;
  const bool saturates = name.find("_sat") != std::string_view::npos;
  return name.starts_with("convert_") && saturates ? kSaturatingConversion : kOther;
}

}  // namespace

Builtin Builtin::Named(const Names& names, Name opencl_name) {
  return {KindOf(names[opencl_name]), opencl_name};
}

}  // namespace refract::ir
