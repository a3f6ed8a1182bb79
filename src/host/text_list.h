// Lists of values in text files, as editors, spreadsheets and NumPy save them.
#pragma once

#include <string_view>

#include "host/value_list.h"

namespace refract::host {

// Whether it has no control character other than white space.
bool IsText(std::string_view file);

// Whether it is text of more than one word, with a number at the start of its first or second row.
bool StartsAsList(std::string_view file);

// Whether it is whole lines of ASCII, or one number in text. Raw numbers hardly ever look like
// that.
bool IsSurelyText(std::string_view file);

// Takes rows of values, separated by commas, semicolons or white space. Brackets, comments and a
// first row of names are passed over. In a table, which is what a spreadsheet saves, every cell
// must have a value. Throws a UsageError that names the line.
ValueList ParseTextList(std::string_view file, bool is_table);

}  // namespace refract::host
