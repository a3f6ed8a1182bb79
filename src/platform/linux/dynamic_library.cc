#include "platform/dynamic_library.h"

#include <dlfcn.h>
#include <link.h>

#include <array>
#include <climits>
#include <cstdlib>

#include "base/concat.h"

namespace refract::platform {

std::string LibraryFileName(const std::string& name, int version) {
  return Concat("lib", name, ".so.", version);
}

std::string PathOfThisBinary() {
  Dl_info info = {};
  link_map* binary = nullptr;
  dladdr1(reinterpret_cast<void*>(&PathOfThisBinary), &info, reinterpret_cast<void**>(&binary),
          RTLD_DL_LINKMAP);
  // The loader knows the path of a library, but not that of the main program.
  const bool is_library = binary != nullptr && binary->l_name[0] != '\0';
  const char* path = is_library ? binary->l_name : "/proc/self/exe";
  std::array<char, PATH_MAX> resolved;
  if (realpath(path, resolved.data()) == nullptr) Fail("resolve", path);
  return resolved.data();
}

}  // namespace refract::platform
