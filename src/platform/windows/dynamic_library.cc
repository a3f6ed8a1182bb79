#include "platform/dynamic_library.h"

#include "base/concat.h"
#include "platform/files.h"
#include "platform/native_path.h"
#include "platform/windows/system.h"

namespace refract::platform {
namespace {

// Looks for a bare name beside the program, among the system's libraries and on the PATH. The
// system's own search would try the current folder too, which may hold anybody's files.
HMODULE Load(const std::string& name) {
  std::optional<std::string> path = name;
  if (!HasFolder(name)) {
    const HMODULE found =
        LoadLibraryExW(Widen(name).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (found != nullptr) return found;
    path = FindOnPath(name);
  }
  if (path) path = RealPathOf(*path);
  if (!path) Fail("load", name, ENOENT);
  const HMODULE library = LoadLibraryExW(NativePath(*path).make_preferred().c_str(), nullptr,
                                         LOAD_WITH_ALTERED_SEARCH_PATH);
  if (library == nullptr) FailInSystem("load", name);
  return library;
}

HMODULE ModuleAt(const void* address, DWORD flags) {
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | flags,
                     static_cast<const wchar_t*>(address), &module);
  return module;
}

HMODULE ThisModule(DWORD flags) {
  static const char kInside = 0;
  return ModuleAt(&kInside, flags);
}

}  // namespace

DynamicLibrary::DynamicLibrary(const std::string& name, Lifetime lifetime)
    : name_(name), handle_(Load(name)) {
  if (lifetime == Lifetime::kProcess) ModuleAt(handle_, GET_MODULE_HANDLE_EX_FLAG_PIN);
}

DynamicLibrary::~DynamicLibrary() { FreeLibrary(static_cast<HMODULE>(handle_)); }

void* DynamicLibrary::FindAddress(const char* symbol) const {
  const FARPROC address = GetProcAddress(static_cast<HMODULE>(handle_), symbol);
  if (address == nullptr) throw Error(Concat(name_, " has no symbol '", symbol, '\''));
  return reinterpret_cast<void*>(address);
}

std::string LibraryFileName(const std::string& name, int /*version*/) { return name + ".dll"; }

std::string PathOfThisBinary() {
  const HMODULE module = ThisModule(GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT);
  const std::string path =
      GetText([&](wchar_t* text, DWORD size) { return GetModuleFileNameW(module, text, size); });
  return RealPathOf(path).value_or(path);
}

void KeepThisBinaryLoaded() { ThisModule(GET_MODULE_HANDLE_EX_FLAG_PIN); }

}  // namespace refract::platform
