#pragma once

#include <cstdint>
#include <optional>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

struct AttributeValue {
  uint32_t number = 0;
  Span span;
};

// Checks an attribute that takes one non-negative constant integer, such as @location. Returns
// nothing if the attribute is absent.
std::optional<AttributeValue> CheckIntegerAttribute(Context& context, List<Attribute> attributes,
                                                    AttributeKind kind);

// Fails if the attribute is present, with a message of the attribute's name followed by `reason`.
void Forbid(Context& context, List<Attribute> attributes, AttributeKind kind,
            std::string_view reason);

// Returns the position in `words` of an argument that is a bare word. `what` names their kind.
size_t CheckWord(Context& context, ExpressionId id, std::string_view what,
                 std::span<const std::string_view> words);

}  // namespace refract::wgsl
