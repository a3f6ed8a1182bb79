#include "platform/dynamic_library.h"

#include <dlfcn.h>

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

void KeepThisBinaryLoaded() {}

}  // namespace refract::platform
