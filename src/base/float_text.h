#pragma once

#include <charconv>
#include <string_view>

namespace refract {

// Does what std::from_chars does for a float or a double, which macOS lacks before version 26. The
// format is `general` or `hex`. The locale makes no difference, but the rounding mode does.
template <typename Float>
std::from_chars_result FloatFromChars(std::string_view text, Float& value,
                                      std::chars_format format = std::chars_format::general);

}  // namespace refract
