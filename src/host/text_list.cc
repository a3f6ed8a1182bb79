#include "host/text_list.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "base/ascii.h"
#include "base/concat.h"
#include "base/encoding.h"
#include "host/errors.h"
#include "host/text.h"

namespace refract::host {
namespace {

constexpr std::string_view kSeparators = ",; \t\r\n";

// Words that programs write for a missing value. They must not be mistaken for column names.
constexpr auto kMissingValues =
    std::to_array<std::string_view>({"NA", "N/A", "n/a", "null", "NULL", "None"});

// Some programs pad a text file with NULs, or end it with DOS's Ctrl-Z.
std::string_view WithoutMarks(std::string_view file) {
  file = WithoutMarkOrTerminator(file);
  if (file.ends_with('\x1A')) file.remove_suffix(1);
  return file;
}

// Returns the line without its comment and its brackets, or "" if only separators remain.
std::string RowOf(std::string_view line) {
  std::string row(line.substr(0, line.find("//")));
  // A spreadsheet's errors, such as "#N/A" and "#DIV/0!", must be reported as bad values, not
  // skipped as comments.
  const size_t hash = row.find('#');
  if (hash != std::string::npos) {
    const std::string_view after = std::string_view(row).substr(hash + 1);
    const std::string_view word = after.substr(0, after.find_first_of(kSeparators));
    const bool is_error = word == "N/A" || (!word.empty() && IsUpper(word.front()) &&
                                            (word.ends_with('!') || word.ends_with('?')));
    if (!is_error) row.erase(hash);
  }
  std::ranges::replace_if(
      row, [](char c) { return c == '[' || c == ']' || c == '{' || c == '}'; }, ' ');
  if (row.find_first_not_of(kSeparators) == std::string::npos) row.clear();
  return row;
}

bool IsList(std::string_view text) {
  try {
    ParseValueList(text);
    return true;
  } catch (const UsageError&) {
    return false;
  }
}

std::string_view Unquoted(std::string_view cell) {
  cell = Trim(cell);
  const bool is_quoted = cell.size() > 1 && cell.starts_with('"') && cell.ends_with('"');
  return is_quoted ? Trim(cell.substr(1, cell.size() - 2)) : cell;
}

// If `separator` is a space, the row is split at any run of white space.
std::vector<std::string_view> Split(std::string_view row, char separator) {
  std::vector<std::string_view> cells;
  if (separator == ' ') {
    for (row = Trim(row); !row.empty();) cells.push_back(Unquoted(TakeWord(row)));
    return cells;
  }
  for (auto count = std::ranges::count(row, separator) + 1; count > 0; --count) {
    cells.push_back(Unquoted(TakeUntil(row, separator)));
  }
  return cells;
}

bool IsName(std::string_view cell) {
  return !cell.empty() && (IsLetter(cell.front()) || !IsAscii(cell.front())) &&
         !cell.starts_with("\u2212") &&  // Unicode's minus sign.
         std::ranges::count(kMissingValues, cell) == 0 && !IsList(cell);
}

// Refuses number formats that ParseValueList would misread: it would take "1,5" as two values, and
// an accountant's negative "(2)" as positive.
void RefuseSpreadsheetFormats(std::string_view cell) {
  const bool is_cut_at_comma = cell.starts_with('"') && std::ranges::count(cell, '"') == 1;
  if (is_cut_at_comma || cell.find(',') != std::string_view::npos) {
    throw UsageError(Concat("the number at '", cell, "' has a comma; write decimals with a point, ",
                            "and thousands with no separator"));
  }
  if (cell.starts_with('(') && cell.ends_with(')')) {
    throw UsageError(Concat('\'', cell, "' is in parentheses; write a negative number with '-'"));
  }
}

class TextListParser {
 public:
  explicit TextListParser(bool is_table) : is_table_(is_table) {}

  ValueList Parse(std::string_view file) {
    for (file = WithoutMarks(file); !file.empty();) {
      ++line_;
      const std::string row = RowOf(TakeLine(file));
      try {
        if (!row.empty()) AddRow(row);
      } catch (const UsageError& error) {
        throw UsageError(Concat("line ", line_, ": ", error.what()));
      }
    }
    if (is_table_ && shortest_open_row_ < longest_row_) {
      throw UsageError(Concat("line ", shortest_open_line_, ": a value is missing from the list"));
    }
    if (list_.values.empty()) throw UsageError("it holds no values");
    return std::move(list_);
  }

 private:
  // Once a file separates values with semicolons, a comma is a decimal mark, even in a row that has
  // only one value.
  char SeparatorOf(std::string_view row) {
    const auto has = [&](char c) { return row.find(c) != std::string_view::npos; };
    has_semicolons_ = has_semicolons_ || has(';');
    if (has_semicolons_) return ';';
    if (has(',')) return ',';
    return is_table_ && has('\t') ? '\t' : ' ';
  }

  void AddRow(std::string_view row) {
    if (list_.open_ended) throw UsageError("nothing can follow '...'");
    std::vector<std::string_view> cells = Split(row, SeparatorOf(row));
    const size_t all_cells = cells.size();
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    longest_row_ = std::max(longest_row_, cells.size());
    if (std::exchange(is_first_row_, false) && std::ranges::all_of(cells, IsName)) return;

    if (cells.size() < all_cells && cells.size() < shortest_open_row_) {
      shortest_open_row_ = cells.size();
      shortest_open_line_ = line_;
    }
    std::string joined;
    for (size_t at = 0; at < cells.size(); ++at) {
      RefuseSpreadsheetFormats(cells[at]);
      Append(joined, at == 0 ? "" : ",", cells[at]);
    }
    const ValueList values = ParseValueList(joined);
    list_.values.insert(list_.values.end(), values.values.begin(), values.values.end());
    list_.open_ended = values.open_ended;
  }

  bool is_table_;
  bool is_first_row_ = true;
  bool has_semicolons_ = false;
  size_t line_ = 0;
  // We call a row "open" if it ends in a separator. An open row lacks a value if another row is
  // longer.
  size_t longest_row_ = 0;
  size_t shortest_open_row_ = SIZE_MAX;
  size_t shortest_open_line_ = 0;
  ValueList list_;
};

}  // namespace

bool IsText(std::string_view file) {
  // Raw data can end in zeros too: the integer 49 is the bytes "1\0\0\0". So trailing NULs count as
  // padding only after a line break.
  const std::string_view text = WithoutMarks(file);
  const bool has_last_line = text.size() > 2 && text.ends_with('\n');
  return std::ranges::none_of(has_last_line ? text : file, [](char c) {
    return IsAscii(c) && c < ' ' && kSeparators.find(c) == std::string_view::npos;
  });
}

bool StartsAsList(std::string_view file) {
  if (!IsText(file) || file.find_first_of(kSeparators) == std::string_view::npos) return false;
  file = WithoutMarks(file);
  for (int rows = 0; rows < 2 && !file.empty();) {
    const std::string row = RowOf(TakeLine(file));
    if (row.empty()) continue;
    ++rows;
    const std::string_view cells = std::string_view(row).substr(row.find_first_not_of(kSeparators));
    if (IsList(Unquoted(cells.substr(0, cells.find_first_of(kSeparators))))) return true;
  }
  return false;
}

bool IsSurelyText(std::string_view file) {
  // The four bytes of one raw number can happen to look like a line of text, so we require more.
  constexpr size_t kShortestLines = 5;
  if (!IsText(file) || !std::ranges::all_of(file, [](char c) { return IsAscii(c); })) return false;
  const bool is_lines = file.size() >= kShortestLines && file.ends_with('\n');
  return is_lines || (file.size() > 2 && IsList(file));
}

ValueList ParseTextList(std::string_view file, bool is_table) {
  return TextListParser(is_table).Parse(file);
}

}  // namespace refract::host
