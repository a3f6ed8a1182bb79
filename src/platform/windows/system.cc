#include "platform/windows/system.h"

#include <system_error>

#include "platform/error.h"

namespace refract::platform {

std::wstring Widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                  wide.data(), static_cast<int>(wide.size())));
  return wide;
}

std::string Narrow(std::wstring_view text) {
  constexpr size_t kMostBytesPerUnit = 3;
  std::string narrow(kMostBytesPerUnit * text.size(), '\0');
  narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                    narrow.data(), static_cast<int>(narrow.size()), nullptr,
                                    nullptr));
  return narrow;
}

void FailInSystem(std::string_view action, std::string_view subject, DWORD code) {
  Fail(action, subject, std::error_code(static_cast<int>(code), std::system_category()));
}

Handle OpenShared(const std::string& path, DWORD access, DWORD disposition, DWORD flags) {
  const HANDLE file = CreateFileW(Widen(path).c_str(), access,
                                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                  disposition, flags, nullptr);
  return Handle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

}  // namespace refract::platform
