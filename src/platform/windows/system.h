// Includes windows.h, and holds what the files of this folder share.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "platform/without_system_macros.h"

namespace refract::platform {

// These convert between UTF-8 and UTF-16. What is malformed becomes U+FFFD.
std::wstring Widen(std::string_view text);
std::string Narrow(std::wstring_view text);

// Like Fail, for a code of GetLastError.
[[noreturn]] void FailInSystem(std::string_view action, std::string_view subject,
                               DWORD code = GetLastError());

// Returns the path of the file with that name in the first folder of the PATH that has one.
std::optional<std::string> FindOnPath(const std::string& name);

inline bool HasFolder(std::string_view path) {
  return path.find_first_of("/\\") != std::string_view::npos;
}

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

// Opens a file without locking other programs out of it. Returns null on failure.
Handle OpenShared(const std::string& path, DWORD access, DWORD disposition = OPEN_EXISTING,
                  DWORD flags = FILE_ATTRIBUTE_NORMAL);

// Calls a function of the system that fills a buffer with text. It must return the text's length,
// or at least the buffer's size if that is too small, or 0 on failure.
template <typename Fill>
std::string GetText(Fill fill) {
  for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
    const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
    if (length < text.size()) return Narrow({text.data(), length});
  }
}

}  // namespace refract::platform
