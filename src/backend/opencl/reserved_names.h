#pragma once

#include <string_view>

#include "backend/c_family/reserved_words.h"

namespace refract::opencl {

c_family::Reservation ReservationOf(std::string_view name);

}  // namespace refract::opencl
