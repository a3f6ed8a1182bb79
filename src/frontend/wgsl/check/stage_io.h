// The attributes that make something an input or an output of a shader stage.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "frontend/wgsl/check/context.h"
#include "ir/op_table.h"

namespace refract::wgsl {

constexpr uint8_t StageBit(Stage stage) { return 1U << static_cast<unsigned>(stage); }

struct BuiltinValue {
  std::string_view name;
  TypeId scalar;
  uint8_t lanes = 1;     // 0 for an array.
  uint8_t input_of = 0;  // The StageBits of the stages that can read it.
  ir::Op op{};           // The op that reads the input.
  uint8_t output_of = 0;
  ir::OutputRole role{};
  std::optional<Extension> extension;
};

// One input or output: a parameter, a result or a struct's member.
struct StageDatum {
  Name name;
  Span span;
  TypeId type;
  const BuiltinValue* builtin = nullptr;
  bool has_location = false;
  ir::Varying varying;
};

// Checks the attributes as far as that is possible without knowing the stage, or whether this is an
// input or an output.
StageDatum CheckStageDatum(Context& context, const Variable& variable, TypeId type);

// Checks for clashing locations among one struct's members, or among all of an entry point's
// inputs.
void CheckLocations(Context& context, std::span<const StageDatum> data);

}  // namespace refract::wgsl
