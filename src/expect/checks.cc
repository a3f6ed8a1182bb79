#include "expect/checks.h"

#include <algorithm>

#include "host/errors.h"
#include "platform/files.h"

namespace refract::expect {

bool IsForeignSource(const std::string& path) {
  constexpr std::string_view kExtensions[] = {".glsl", ".vert", ".frag",
                                              ".comp", ".hlsl", ".slang"};
  return std::ranges::count(kExtensions, platform::LowerCaseExtensionOf(path)) != 0;
}

// Those languages have C's comments.
host::SourceFile LoadTestSource(const std::string& path) {
  return IsForeignSource(path) ? host::LoadSource(path, Language::kOpenCl) : host::LoadSource(path);
}

void TestFile::ReadDirectives() {
  directives = ParseDirectives(source.source());
  for (const std::string& name : directives.modules.words) {
    try {
      modules.push_back(host::LoadSource(platform::JoinPath(platform::FolderOf(source.name), name),
                                         Language::kSpirv));
    } catch (const std::runtime_error& error) {
      throw Failure(directives.modules.position, error.what());
    }
  }
  for (const Run& run : directives.runs) {
    try {
      for (const std::string& path : run.work.Paths()) {
        if (!shaders.contains(path)) shaders.emplace(path, host::LoadSource(path));
      }
    } catch (const std::runtime_error& error) {
      throw Failure(run.position, error.what());
    }
  }
}

std::vector<const host::SourceFile*> TestFile::ProgramsOf(const Run& run) const {
  const auto at = [&](const std::string& path) {
    return path.empty() ? &program() : &shaders.at(path);
  };
  const std::optional<host::DrawCall>& draw = run.work.draw;
  std::vector programs = {at(draw ? draw->vertex.path : run.work.path)};
  if (draw && draw->fragment) programs.push_back(at(draw->fragment->path));
  return programs;
}

Options TestFile::OptionsWith(std::span<const Flags> more_flags) const {
  Options options = settings.options;
  std::span<const Flags> variant_flags;
  for (const Variant& known : directives.variants) {
    if (variant_flags.empty() || known.name == variant) variant_flags = {&known.flags, 1};
  }
  for (const std::span<const Flags> list :
       {std::span(directives.flags), variant_flags, more_flags}) {
    for (const Flags& flags : list) {
      try {
        settings.apply_flags(flags.words, options);
      } catch (const host::UsageError& error) {
        throw Failure(flags.position, error.what());
      }
    }
  }
  // A folder in a directive is relative to the test file, not to the working directory.
  const std::string folder = platform::FolderOf(std::string(source.source().name));
  for (std::string& option :
       std::span(options.opencl_options).subspan(settings.options.opencl_options.size())) {
    if (option.starts_with("-I")) option = "-I" + platform::JoinPath(folder, option.substr(2));
  }
  for (WeslPackage& package :
       std::span(options.wesl.packages).subspan(settings.options.wesl.packages.size())) {
    package.folder = platform::JoinPath(folder, package.folder);
  }
  return options;
}

}  // namespace refract::expect
