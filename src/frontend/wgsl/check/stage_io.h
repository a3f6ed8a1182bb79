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
  uint8_t input_of = 0;  // Stages.
  ir::Op op{};           // What gives the input.
  uint8_t output_of = 0;
  ir::OutputRole role{};
  std::optional<Extension> extension;
};

// A parameter, a result or a member.
struct StageDatum {
  Name name;
  Span span;
  TypeId type;
  const BuiltinValue* builtin = nullptr;
  bool has_location = false;
  ir::Varying varying;
};

// Checks what does not depend on the stage or on the direction.
StageDatum CheckStageDatum(Context& context, const Variable& variable, TypeId type);

// Of one struct's members, or of all of one entry point's inputs.
void CheckLocations(Context& context, std::span<const StageDatum> data);

}  // namespace refract::wgsl
