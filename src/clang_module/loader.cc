#include "base/concat.h"
#include "clang_module/clang_module.h"
#include "platform/dynamic_library.h"
#include "platform/files.h"

namespace refract {
namespace {

constexpr bool kWithClang = REFRACT_WITH_CLANG;

struct Loaded {
  const ClangModule* module = nullptr;
  std::string why_not;
};

// Looks beside the binary that holds this code, which suits a library, and then in the library
// folders of the build tree and the installation, which suit a program. If the module is in none of
// them, returns its bare name, so that the system searches the program's run path.
std::string FindModule() {
  const std::string own_folder = platform::FolderOf(platform::PathOfThisBinary());
  for (const char* folder : {".", "../lib", REFRACT_LIBRARY_FOLDER}) {
    std::string path = Concat(own_folder, '/', folder, "/" REFRACT_CLANG_MODULE);
    if (platform::Exists(path)) return path;
  }
  return REFRACT_CLANG_MODULE;
}

Loaded Load() {
  if (!kWithClang) {
    return {.why_not =
                "this build of Refract cannot read OpenCL C or check MSL: it has "
                "REFRACT_WITH_CLANG=OFF"};
  }
  try {
    const platform::DynamicLibrary library(FindModule());
    return {.module = library.Find<const ClangModule>("refract_clang_module")};
  } catch (const platform::Error& error) {
    return {.why_not =
                Concat("the module that reads OpenCL C and MSL is not usable: ", error.what())};
  }
}

}  // namespace

const ClangModule* LoadClangModule(std::string& why_not) {
  static const Loaded loaded = Load();
  why_not = loaded.why_not;
  return loaded.module;
}

}  // namespace refract
