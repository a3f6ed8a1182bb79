#include "platform/dynamic_library.h"

#include <dlfcn.h>
#include <link.h>

#include <array>
#include <climits>
#include <cstdlib>

#include "base/concat.h"

namespace refract::platform {

DynamicLibrary::DynamicLibrary(const std::string& name, Lifetime lifetime)
    : name_(name),
      handle_(dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL |
                                       (lifetime == Lifetime::kProcess ? RTLD_NODELETE : 0))) {
  if (handle_ == nullptr) throw Error(Concat("cannot load ", dlerror()));
}

DynamicLibrary::~DynamicLibrary() { dlclose(handle_); }

void* DynamicLibrary::FindAddress(const char* symbol) const {
  void* address = dlsym(handle_, symbol);
  if (address == nullptr) throw Error(Concat(name_, " has no symbol '", symbol, '\''));
  return address;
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
