#pragma once

#include <string_view>

#include "backend/text/reserved_words.h"

namespace refract::hlsl {

// Looks up the names that HLSL reserves beyond C's.
text::Reservation ReservationOf(std::string_view name);

}  // namespace refract::hlsl
