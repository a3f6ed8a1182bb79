#pragma once

#include <string_view>

#include "backend/text/reserved_words.h"

namespace refract::glsl {

// GLSL reserves every name that has two underscores in a row.
bool IsIdentifier(std::string_view text);

// The same names are reserved in every version, so that a shader's names do not depend on it.
text::Reservation ReservationOf(std::string_view name);

}  // namespace refract::glsl
