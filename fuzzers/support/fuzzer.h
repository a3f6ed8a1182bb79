// What a file in targets/ defines, and how it reports a finding.
#pragma once

#include <string_view>

namespace refract::fuzz {

// Tries one input. An exception that leaves it is a finding.
void TestInput(std::string_view input);

// Ends the process, which makes libFuzzer keep the input.
[[noreturn]] void Found(std::string_view fault);

}  // namespace refract::fuzz
