#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/webgpu/program.h"

namespace refract::runtime::webgpu {

// Throws Unsupported unless `count` is within the limit.
void RequireAtMost(uint64_t count, uint64_t limit, std::string_view what);

// The pipeline layout and the bind groups for the arguments of one launch or draw.
class Bindings {
 public:
  explicit Bindings(const Context& context) : context_(context) {}

  void Add(const WgslProgram& program, size_t entry_point, const Launch& launch, Flags stage);
  // Makes the groups, and returns the pipeline layout.
  Handle Finish();
  // For one entry point, equal signatures mean equal layouts.
  std::string Signature() const;

  void BindForCompute(Handle pass) const;
  void BindForDraw(Handle pass) const;

 private:
  struct Entry {
    LayoutEntry layout;
    GroupEntry value;
  };

  void AddBuffer(Entry& entry, const Resource& resource, const BufferRange& range);
  void AddTexture(Entry& entry, const WgslProgram& program, const Resource& resource,
                  Texture* texture);
  void AddSampler(Entry& entry, const Sampler& sampler);
  void BindGroups(Handle pass, SetGroup* set_group) const;
  Handle Keep(Owned object) { return objects_.emplace_back(std::move(object)).get(); }

  const Context& context_;
  std::vector<std::map<uint32_t, Entry>> entries_;  // By group and binding.
  std::map<const void*, bool> is_written_;          // For each buffer and texture.
  Bytes immediates_;
  Flags immediate_stages_ = 0;
  std::vector<Handle> groups_;
  std::vector<Owned> objects_;
};

}  // namespace refract::runtime::webgpu
