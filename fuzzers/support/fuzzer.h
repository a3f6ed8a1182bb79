// The interface between a fuzzer in targets/ and the support code.
#pragma once

#include <string_view>

namespace refract::fuzz {

// Each fuzzer defines this, to try one input. An exception that escapes from it is a finding.
void TestInput(std::string_view input);

// Ends the process, which makes libFuzzer keep the input.
[[noreturn]] void Found(std::string_view fault);

}  // namespace refract::fuzz
