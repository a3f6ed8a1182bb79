#pragma once

#include <span>
#include <string>
#include <string_view>

#include "expect/suite.h"

namespace refract::expect {

// Formats the reports as one page that has no scripts and loads no other file. `scratch` is the
// folder in which the cases left their pictures.
std::string ToHtml(std::span<const CaseReport> reports, const std::string& scratch);

// Whether ToHtml wrote this text.
bool IsHtmlReport(std::string_view text);

}  // namespace refract::expect
