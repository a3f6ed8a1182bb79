#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "host/contents.h"
#include "host/parameters.h"
#include "runtime/device.h"

namespace refract::host {

// The arguments of one launch on a device. They are set and read back by a parameter's name or
// alias, which a path such as ".lights[2].color" may follow. An input that does not suit its
// parameter throws a UsageError.
class Arguments {
 public:
  // A relative @FILE is looked for in `folder`.
  Arguments(runtime::Device& device, std::vector<Parameter> parameters, std::string folder)
      : device_(device), parameters_(std::move(parameters)), folder_(std::move(folder)) {}

  // `input` has the syntax in docs/expectations.md, except that "previous" is not accepted.
  void Give(std::string_view name, std::string_view input);
  // Reuses contents that Read returned for an earlier launch. They are uploaded to a new buffer,
  // unless the caller passes the `buffer` that still holds them.
  void Give(std::string_view name, const Contents& earlier, runtime::Buffer* buffer = nullptr);
  // Gives memory as it is. For a texture, `input` describes it; otherwise it is not used.
  void GiveBytes(std::string_view name, std::string_view input, const std::string& bytes);
  // Gives the texture that `input` describes, with such contents as its levels or its layers.
  void GiveJoined(std::string_view name, std::string_view input, std::span<const Contents> parts);

  // Returns the name without its path.
  std::string_view WholeName(std::string_view name) const;

  // Returns null if the argument was not given.
  const runtime::Argument* Find(std::string_view name) const;

  bool HasContents(std::string_view name) const;
  // Returns the argument's current contents.
  Contents Read(std::string_view name) const;
  // Puts back what each buffer and texture held when it was given.
  void Restore() const;

 private:
  struct Given {
    runtime::Argument argument;
    std::optional<Contents> initial;
    // If it was given in parts, where each starts and ends.
    std::vector<std::pair<size_t, size_t>> parts;
  };

  const Parameter& ParameterNamed(std::string_view name) const;
  template <typename Make>
  void Add(std::string_view name, const Make& make);
  void GivePart(const Parameter& parameter, std::string_view path, std::string_view input);
  Contents ReadPart(std::string_view whole, std::string_view path) const;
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
