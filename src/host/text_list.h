// Lists of values in text files, as editors, spreadsheets and NumPy save them.
#pragma once

#include <string_view>

#include "host/value_list.h"

namespace refract::host {

// Whether the file has no control characters other than white space.
bool IsText(std::string_view file);

// Whether the file is text of more than one word, with a number at the start of its first or second
// row.
bool StartsAsList(std::string_view file);

// Whether the file is ASCII text that ends in a line break or parses as a list. Raw binary numbers
// hardly ever look like that.
bool IsSurelyText(std::string_view file);

// Parses rows of values, separated by commas, semicolons or white space. Brackets, comments and a
// first row of column names are skipped. If `is_table` is set, as for a file that a spreadsheet
// saved, every cell must have a value. Throws a UsageError that names the line.
ValueList ParseTextList(std::string_view file, bool is_table);

}  // namespace refract::host
