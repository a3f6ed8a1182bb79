#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/span.h"

namespace refract {

// Which characters end a line.
enum class LineBreaks : uint8_t {
  kAscii,    // LF, CR and CR LF.
  kUnicode,  // Those, and also VT, FF, NEL, LS and PS, as in WGSL.
};

struct SourceFile {
  std::string name;
  std::string text;   // Followed by a NUL, which lexers may use as a sentinel.
  uint32_t base = 0;  // The Span offset of the first byte.
  LineBreaks line_breaks = LineBreaks::kAscii;
};

struct Location {
  const SourceFile* file = nullptr;
  uint32_t line = 0;    // From 1.
  uint32_t column = 0;  // From 1, in bytes.
  std::string_view line_text;
};

// The files of one compile.
class SourceSet {
 public:
  // The reference stays valid as long as the set.
  const SourceFile& Add(std::string name, std::string text,
                        LineBreaks line_breaks = LineBreaks::kAscii);

  // Returns the line and column where a span begins. The first call for a file indexes its lines.
  Location Locate(Span span);

 private:
  struct Line {
    uint32_t begin;
    uint32_t end;
  };
  struct Entry {
    SourceFile file;
    std::vector<Line> lines;
  };

  static void IndexLines(Entry& entry);

  std::deque<Entry> entries_;
  uint32_t next_base_ = 1;
};

}  // namespace refract
