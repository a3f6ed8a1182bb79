#include "shader_tree.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace {

std::optional<std::string> Read(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

}  // namespace

void Report(const std::vector<refract::Diagnostic>& diagnostics, bool ok) {
  std::string messages;
  for (const refract::Diagnostic& diagnostic : diagnostics) messages += refract::Format(diagnostic);
  if (!ok) throw std::runtime_error(messages);
  std::cerr << messages;
}

ShaderTree::ShaderTree(const std::string& path) : program_(Parse(path)) {}

// Result::included_files is empty after an error. Noting each read here lets us watch a tree that
// does not compile yet.
refract::Program ShaderTree::Parse(const std::string& path) {
  const auto read = [this](const std::string& file) { return files_[file] = Read(file); };
  const std::string text = read(path).value_or("");
  return refract::Program({refract::Language::kWesl, path, text}, {.read_file = read});
}

bool ShaderTree::HasChanged() const {
  return std::ranges::any_of(files_,
                             [](const auto& file) { return Read(file.first) != file.second; });
}

refract::Result ShaderTree::Compile(const std::string& entry_point,
                                    const std::vector<std::string>& conditions,
                                    const std::vector<refract::OverrideValue>& overrides) const {
  // Every Vulkan device has images, and ours enables nothing else.
  refract::Options options = {
      .entry_point = entry_point, .features = {refract::Feature::kImages}, .keep_overrides = true};
  for (const std::string& name : conditions) options.wesl.definitions.push_back({name});
  refract::Result compiled = program_.Compile(options);
  Report(compiled.diagnostics, compiled.ok());

  options.overrides = overrides;
  options.warnings = refract::Warnings::kOff;  // The compile has given them.
  refract::Result checked = program_.CheckOverrides(options, &compiled.reflection);
  Report(checked.diagnostics, checked.ok());
  compiled.reflection = std::move(checked.reflection);
  return compiled;
}
