#include <dlfcn.h>
#include <link.h>

#include <cstdlib>
#include <memory>

#include "base/concat.h"
#include "frontend/clang/clang_module.h"

namespace refract {
namespace {

constexpr bool kWithClang = REFRACT_WITH_CLANG;

struct Loaded {
  const ClangModule* module = nullptr;
  std::string why_not;
};

// The folder of the program or shared library that this code is part of, with a final slash.
std::string OwnFolder() {
  Dl_info info;
  void* map = nullptr;
  dladdr1(&kWithClang, &info, &map, RTLD_DL_LINKMAP);
  const char* name = map != nullptr ? static_cast<link_map*>(map)->l_name : "";
  const std::unique_ptr<char, decltype(&std::free)> path(
      realpath(*name != '\0' ? name : "/proc/self/exe", nullptr), &std::free);
  const std::string_view file = path ? path.get() : "";
  return std::string(file.substr(0, file.rfind('/') + 1));
}

Loaded Load() {
  if (!kWithClang) {
    return {.why_not = "this build of Refract reads only WGSL: it has REFRACT_WITH_CLANG=OFF"};
  }
  const std::string path = Concat(OwnFolder(), "../lib/librefract_clang.so");
  void* library = dlopen(path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "refract_clang_module") : nullptr;
  if (entry == nullptr) {
    return {.why_not = Concat("cannot load the module that reads OpenCL C and MSL: ", dlerror())};
  }
  return {.module = static_cast<const ClangModule*>(entry)};
}

}  // namespace

const ClangModule* LoadClangModule(std::string& why_not) {
  static const Loaded loaded = Load();
  why_not = loaded.why_not;
  return loaded.module;
}

}  // namespace refract
