#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/contents.h"
#include "host/grid.h"
#include "refract/compiler.h"
#include "runtime/device.h"

namespace refract::host {

// One run of compiled code on a device, with arguments that are given and read back by name. A NAME
// is a resource's own, or "GROUP:BINDING". What does not fit the code is thrown as a UsageError.
class Execution {
 public:
  // A relative @FILE is looked for in `folder`. `compiled` must outlive this.
  Execution(runtime::Device& device, const Result& compiled, std::string folder);

  // `input` is as docs/expectations.md has it, other than "previous".
  void Bind(std::string_view name, std::string_view input);
  void Bind(std::string_view name, const runtime::Bytes& bytes);

  void Dispatch(const Grid& grid);

  bool HasContents(std::string_view name) const;
  // What the argument holds now.
  Contents Read(std::string_view name) const;

 private:
  struct Bound {
    runtime::Argument argument;
    std::optional<Contents> initial;
  };

  const Resource& Find(std::string_view name) const;
  Bound Parse(const Resource& resource, std::string_view input);
  Bound Upload(const Resource& resource, Contents contents);
  Layout LayoutOf(const Resource& resource) const;
  std::vector<runtime::Argument> ArgumentsOf(const EntryPoint& entry_point) const;

  runtime::Device& device_;
  const Result& compiled_;
  std::string folder_;
  std::vector<std::unique_ptr<runtime::Buffer>> buffers_;
  std::map<const Resource*, Bound> bound_;
};

}  // namespace refract::host
