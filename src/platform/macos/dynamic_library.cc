#include "platform/dynamic_library.h"

#include <dlfcn.h>

#include <filesystem>
#include <system_error>

#include "base/concat.h"

namespace refract::platform {

std::string LibraryFileName(const std::string& name, int version) {
  return Concat("lib", name, '.', version, ".dylib");
}

std::string PathOfThisBinary() {
  Dl_info info = {};
  if (dladdr(reinterpret_cast<void*>(&PathOfThisBinary), &info) == 0) {
    throw Error("cannot find the file that holds Refract's code");
  }
  std::error_code error;
  const std::filesystem::path path = std::filesystem::canonical(info.dli_fname, error);
  if (error) Fail("resolve", info.dli_fname, error.value());
  return path;
}

}  // namespace refract::platform
