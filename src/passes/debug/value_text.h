#pragma once

// Shows values to the user, as words in a record and a printf format that reads them.

#include <string>
#include <string_view>

#include "ir/builder.h"

namespace refract::passes::debug {

std::string EscapeForPrintf(std::string_view text);

// The words that ShowValue takes for a value of this type, or any number above `limit`.
uint32_t CountWords(const ir::Types& types, TypeId type, uint32_t limit);

// Appends the value's words, and returns a format such as "(%d, %d)".
std::string ShowValue(Builder& builder, Value value, ValueList& words);

}  // namespace refract::passes::debug
