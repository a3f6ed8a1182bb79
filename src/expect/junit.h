#pragma once

#include <span>
#include <string>

#include "expect/suite.h"

namespace refract::expect {

// Formats the reports as JUnit XML. A test case's class is its file, and its name is what was
// checked.
std::string ToJUnitXml(std::span<const CaseReport> reports);

}  // namespace refract::expect
