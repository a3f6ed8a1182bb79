#pragma once

#include <string_view>

#include "backend/text/reserved_words.h"

namespace refract::msl {

text::Reservation ReservationOf(std::string_view name);

}  // namespace refract::msl
