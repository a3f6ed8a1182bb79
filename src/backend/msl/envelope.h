// The envelope is the text around the printed program. It selects the maths mode. It also keeps the
// source's names from clashing with Apple's headers, without needing a list of what they declare:
//
//   - Each name is undefined as a macro.
//   - The program is in a namespace, where its names hide Apple's. Entry points have a host_name,
//     so hosts do not see the namespace.
//   - A call that passes one of Metal's classes names the namespace, because argument-dependent
//     lookup would otherwise also find Metal's functions of that name.
#pragma once

#include <string>
#include <string_view>

#include "backend/text/context.h"

namespace refract::msl {

inline constexpr std::string_view kQualifier = "rf_program::";

std::string Enclose(const std::string& program, text::Context& context, bool silence_warnings);

}  // namespace refract::msl
