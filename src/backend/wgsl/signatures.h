#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/id.h"
#include "ir/module.h"

namespace refract::wgsl_writer {

// The attributes of one entry point's inputs and outputs. A struct has none of its own.
struct Signature {
  std::vector<std::string> parameters;
  std::string result;
  std::vector<std::pair<Op, InstId>> built_ins;  // The parameter for each built-in input.
};

// Each attribute ends in a space.
struct Signatures {
  IdMap<FunctionId, Signature> entry_points;
  IdMap<TypeId, std::vector<std::string>> members;  // For the structs that pass between stages.
  std::set<std::string_view> extensions;            // Those that the attributes need.
};

// Turns each entry point's inputs into parameters, and its outputs into a result. If the code packs
// them into a struct, as WGSL's own does, the signature uses that struct.
//
//   Before:  func @main() {                     After:  func @main(%in: $In) -> vec4<f32> {
//              %uv: vec2<f32> = load @uv                  ...
//              %in: $In = construct %uv                   return %color
//              ...
//              store @result, %color
//
// This is a part of the writer and not a pass, because the IR has no place for the attributes.
Signatures MakeSignatures(ir::Module& module);

}  // namespace refract::wgsl_writer
