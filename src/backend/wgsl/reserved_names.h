#pragma once

#include <string_view>

#include "backend/text/reserved_words.h"

namespace refract::wgsl_writer {

// A program may hide the types and functions that WGSL predeclares, but the output may need them.
text::Reservation ReservationOf(std::string_view name);

bool IsKeyword(std::string_view name);

// Whether the text has the form of a name. It may still be a keyword.
bool IsIdentifier(std::string_view text);

}  // namespace refract::wgsl_writer
