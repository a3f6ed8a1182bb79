#pragma once

#include <string>

namespace refract::expect {

// Drops what XML cannot represent: control characters, and bytes that are not valid UTF-8.
std::string XmlText(const std::string& text);

}  // namespace refract::expect
