// The ways in which people save a source, and a host that writes numbers as in Germany.
#pragma once

#include <gtest/gtest.h>

#include <clocale>
#include <cstdlib>
#include <locale>
#include <string>
#include <string_view>
#include <vector>

#include "platform/files.h"
#include "platform/process.h"

namespace refract {

struct SavedForm {
  std::string name;
  std::string text;
};

inline std::string WithLineBreaks(std::string_view text, std::string_view line_break) {
  std::string saved;
  for (const char& c : text) saved += c == '\n' ? line_break : std::string_view(&c, 1);
  return saved;
}

// Each must mean what `text` does. That ends in a line break.
inline std::vector<SavedForm> SavedForms(const std::string& text) {
  return {{"CR LF", WithLineBreaks(text, "\r\n")},
          {"CR", WithLineBreaks(text, "\r")},
          {"no final line break", text.substr(0, text.size() - 1)},
          {"byte-order mark", "\xEF\xBB\xBF" + text}};
}

inline std::vector<SavedForm> SavedFormsOfOpenCl(const std::string& text) {
  std::vector<SavedForm> forms = SavedForms(text);
  forms.push_back({"final NUL", text.substr(0, text.size() - 1) + '\0'});
  forms.push_back({"Latin-1", text + "// \xA9 Andr\xE9\n/* \xFF\xFE */\n"});
  return forms;
}

// `text` is ASCII.
inline std::vector<SavedForm> Utf16Forms(const std::string& text) {
  std::string little;
  std::string big;
  for (const char c : text) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  return {{"little-endian", little},
          {"big-endian", big},
          {"little-endian, marked", "\xFF\xFE" + little},
          {"big-endian, marked", "\xFE\xFF" + big}};
}

#ifdef __linux__
// During its life, both C and C++ write 1234.5 as "1.234,5".
class DecimalCommaLocale {
 public:
  DecimalCommaLocale() {
    platform::ReplaceFile(folder_.PathOf("definition"),
                          "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\n"
                          "END LC_NUMERIC\n");
    // It warns of the categories that are left out.
    platform::RunProcess(
        {"localedef", "--force", "-i", folder_.PathOf("definition"), folder_.PathOf("comma")},
        /*limit_in_seconds=*/60);
    setenv("LOCPATH", folder_.path().c_str(), /*overwrite=*/1);
    std::locale::global(std::locale(std::locale::classic(), new Punctuation));
    EXPECT_NE(std::setlocale(LC_NUMERIC, "comma"), nullptr)
        << "localedef needs the package locales";
    unsetenv("LOCPATH");
  }
  DecimalCommaLocale(const DecimalCommaLocale&) = delete;
  DecimalCommaLocale& operator=(const DecimalCommaLocale&) = delete;
  ~DecimalCommaLocale() { std::locale::global(std::locale::classic()); }

 private:
  class Punctuation : public std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
  };

  platform::TemporaryFolder folder_;
};
#endif

}  // namespace refract
