#pragma once

#include <cstdint>
#include <optional>

#include "frontend/wgsl/check/context.h"

namespace refract::wgsl {

struct AttributeValue {
  uint32_t number = 0;
  Span span;
};

// The argument of an attribute that takes one constant integer, which is not negative.
std::optional<AttributeValue> CheckIntegerAttribute(Context& context, List<Attribute> attributes,
                                                    AttributeKind kind);

// Fails if the attribute is there. The message goes on with `reason`, after the attribute's name.
void Forbid(Context& context, List<Attribute> attributes, AttributeKind kind,
            std::string_view reason);

}  // namespace refract::wgsl
