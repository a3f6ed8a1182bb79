// Small pieces of the grammar that flags and directives share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace refract::host {

std::string_view Trim(std::string_view text);

// Removes `prefix` from the start of `text`, and returns whether it was there.
bool Consume(std::string_view& text, std::string_view prefix);

// Removes and returns the text before the first `separator`, or all the text if there is no
// separator. The separator is removed too.
std::string_view TakeUntil(std::string_view& text, char separator);

// Removes and returns the first word, and trims the rest of `text`.
std::string_view TakeWord(std::string_view& text);

// Splits at white space. Double quotes keep a word together, and are dropped.
std::vector<std::string> SplitWords(std::string_view text);

struct Assignment {
  std::string name;
  std::string value;
};

// These throw a UsageError for text of any other form.
Assignment ParseAssignment(std::string_view text);  // NAME=VALUE
uint32_t ParseCount(std::string_view text);
double ParseDecimal(std::string_view text);

}  // namespace refract::host
