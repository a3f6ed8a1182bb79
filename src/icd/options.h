// The strings of options that programs are built with.
#pragma once

#include <CL/cl.h>

#include <string>
#include <string_view>
#include <vector>

namespace refract::icd {

// Splits at white space, except within quotes, which are dropped. A backslash escapes a quote or a
// space, and is otherwise itself. An unclosed quote fails with `code`.
std::vector<std::string> SplitOptions(std::string_view text, cl_int code);

// Splits the text in the same way, and then appends the words of REFRACT_BUILD_OPTIONS.
std::vector<std::string> SplitAndAddOptions(std::string_view text, cl_int code);

// Checks the options of clLinkProgram, and gives the type of binary that they ask for.
cl_program_binary_type ParseLinkOptions(std::string_view text);

}  // namespace refract::icd
