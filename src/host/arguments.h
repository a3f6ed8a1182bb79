#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/contents.h"
#include "host/parameters.h"
#include "runtime/device.h"

namespace refract::host {

// The arguments of one launch on a device, given and read back by a parameter's name or alias. What
// does not suit the parameter is thrown as a UsageError.
class Arguments {
 public:
  // A relative @FILE is looked for in `folder`.
  Arguments(runtime::Device& device, std::vector<Parameter> parameters, std::string folder)
      : device_(device), parameters_(std::move(parameters)), folder_(std::move(folder)) {}

  // `input` is as docs/expectations.md has it, other than "previous".
  void Give(std::string_view name, std::string_view input);
  // Takes what Read gave for another launch. It goes in a new buffer, unless `buffer` is the one
  // that still holds it.
  void Give(std::string_view name, const Contents& earlier, runtime::Buffer* buffer = nullptr);

  // Null if it was not given.
  const runtime::Argument* Find(std::string_view name) const;

  bool HasContents(std::string_view name) const;
  // What the argument holds now.
  Contents Read(std::string_view name) const;

 private:
  struct Given {
    runtime::Argument argument;
    std::optional<Contents> initial;
  };

  const Parameter& ParameterNamed(std::string_view name) const;
  template <typename Make>
  void Add(std::string_view name, const Make& make);
  Given Parse(const Parameter& parameter, std::string_view input);
  Given ParseWorkgroupMemory(std::string_view size) const;
  Given Upload(const Parameter& parameter, Contents contents);

  runtime::Device& device_;
  std::vector<Parameter> parameters_;
  std::string folder_;
  std::vector<std::unique_ptr<runtime::Buffer>> buffers_;
  std::vector<std::unique_ptr<runtime::Texture>> textures_;
  std::map<const Parameter*, Given> given_;
};

}  // namespace refract::host
