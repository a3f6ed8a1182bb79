#include "runtime/metal_cpu/compiler.h"

#include <xxhash.h>

#include <vector>

#include "base/concat.h"
#include "metal_standin/library.h"
#include "platform/files.h"
#include "platform/process.h"
#include "runtime/device.h"

namespace refract {
EmbeddedFiles MetalCpuHeaders();
}

namespace refract::runtime::metal_cpu {
namespace {

constexpr double kLimitInSeconds = 600;

constexpr const char* kFlags[] = {
    // We compile with the latest version of MSL that the library knows. The separate check enforces
    // each program's own version.
    "-xc++", "-std=c++17", "-w", "-fdeclspec", "-fsigned-char", "-fno-exceptions", "-fno-rtti",
    "-fno-threadsafe-statics", "-nostdinc", "-D__METAL_VERSION__=320", "-Xclang",
    "-cl-single-precision-constant", "-Xclang", "-ffloat16-excess-precision=none",
    // The stand-in's vectors are classes, which later ABIs do not pack in a packed struct.
    "-fclang-abi-compat=15",
    // We want the optimizations that exploit undefined behaviour, so that they expose faults, but
    // not those that only lengthen the compile.
    "-O2", "-fstrict-aliasing", "-ffinite-loops", "-march=native", "-fno-math-errno",
    "-fno-vectorize", "-fno-slp-vectorize",
    // These fill uninitialized variables with garbage and trap on undefined behaviour. Only an
    // array of one element is treated as runtime-sized.
    "-ftrivial-auto-var-init=pattern", "-fstrict-flex-arrays=1",
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift-exponent",
    "-fsanitize=float-cast-overflow,array-bounds,alignment,return", "-fno-sanitize-recover=all",
    "-fno-sanitize-link-runtime",
    // Functions that no kernel calls are dropped, so they may call functions that the stand-in only
    // declares.
    "-shared", "-fPIC", "-fvisibility=hidden", "-ffunction-sections", "-nostartfiles",
    "-Wl,--gc-sections,-z,defs"};

void WriteHeaders(const platform::TemporaryFolder& folder, EmbeddedFiles headers) {
  for (const EmbeddedFile& header : headers) {
    const std::string path = folder.PathOf(std::string(header.name));
    platform::CreateFolders(platform::FolderOf(path));
    platform::ReplaceFile(path, header.contents);
  }
}

// Gives the path of the library, in that folder.
std::string Build(const std::string& compiler, const Translation& translation,
                  const platform::TemporaryFolder& folder) {
  WriteHeaders(folder, MetalHeaders());
  WriteHeaders(folder, MetalCpuHeaders());
  const std::string input = folder.PathOf("program.cc");
  std::string output = folder.PathOf("program.so");
  platform::ReplaceFile(input, translation.code);

  std::vector<std::string> command = {compiler};
  command.insert(command.end(), std::begin(kFlags), std::end(kFlags));
  if (translation.has_packed_structs) {
    // A constructor assumes that its object is aligned. C++17 would construct a vector directly in
    // a packed member, whereas C++14 can construct it elsewhere and copy it.
    command.insert(command.end(), {"-std=c++14", "-fno-elide-constructors"});
  }
  command.insert(command.end(), {"-isystem", folder.path(), input, "-lm", "-o", output});
  const platform::ProcessResult result = platform::RunProcess(command, kLimitInSeconds);
  if (!result.succeeded()) {
    throw DriverError(Concat("metal-cpu could not compile the MSL: clang-22 ",
                             result.DescribeEnding(), ":\n", result.errors));
  }
  return output;
}

// Returns a name that changes whenever any input of the compiled library does.
std::string NameInCache(const std::string& compiler, const Translation& translation) {
  std::string inputs =
      Concat(platform::IdentityOf(compiler), translation.has_packed_structs ? " packed" : "");
  for (const char* flag : kFlags) Append(inputs, ' ', flag);
  for (const EmbeddedFiles headers : {MetalHeaders(), MetalCpuHeaders()}) {
    for (const EmbeddedFile& header : headers) Append(inputs, header.name, header.contents);
  }
  inputs += translation.code;
  const XXH128_hash_t hash = XXH3_128bits(inputs.data(), inputs.size());
  return Concat(hash.high64, '-', hash.low64, ".so");
}

std::unique_ptr<platform::DynamicLibrary> Load(const std::string& path) {
  return std::make_unique<platform::DynamicLibrary>(path,
                                                    platform::DynamicLibrary::Lifetime::kObject);
}

}  // namespace

std::string FindCompiler() {
  if (std::optional<std::string> path = platform::FindProgram("clang-22")) return *path;
  throw DriverError(
      "metal-cpu compiles MSL with clang-22, which is not on the PATH; install the "
      "package clang-22");
}

std::unique_ptr<platform::DynamicLibrary> Compile(const std::string& compiler,
                                                  const Translation& translation) {
  const platform::TemporaryFolder folder;
  const std::string cache =
      platform::GetEnvironmentVariable("REFRACT_METAL_CPU_CACHE").value_or("");
  if (cache.empty()) return Load(Build(compiler, translation, folder));

  const std::string cached = platform::JoinPath(cache, NameInCache(compiler, translation));
  if (!platform::Exists(cached)) {
    platform::CreateFolders(cache);
    platform::ReplaceFile(cached, platform::ReadFile(Build(compiler, translation, folder)));
  }
  return Load(cached);
}

}  // namespace refract::runtime::metal_cpu
