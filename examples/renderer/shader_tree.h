// A WESL tree that is parsed once, compiled for each variant, and watched for changes.
#pragma once

#include <refract/compiler.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

class ShaderTree {
 public:
  // Reads the file, and every module that any of its variants imports.
  explicit ShaderTree(const std::string& path);

  // Whether a file that it read, or looked for and did not find, is different now.
  bool HasChanged() const;

  // Compiles one entry point of the variant that has these conditions, and gives its overrides
  // these values as specialization constants. Throws std::runtime_error with Refract's messages.
  refract::Result Compile(const std::string& entry_point,
                          const std::vector<std::string>& conditions,
                          const std::vector<refract::OverrideValue>& overrides) const;

 private:
  refract::Program Parse(const std::string& path);

  std::map<std::string, std::optional<std::string>> files_;
  refract::Program program_;
};

// Prints warnings, and throws std::runtime_error with all the messages unless `ok`.
void Report(const std::vector<refract::Diagnostic>& diagnostics, bool ok);
