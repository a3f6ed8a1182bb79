#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/slots.h"
#include "runtime/webgpu/buffer.h"
#include "runtime/webgpu/program.h"

namespace refract::runtime::webgpu {

// The pipeline layout and the bind groups for the arguments of one launch or draw.
class Bindings {
 public:
  explicit Bindings(const Context& context) : context_(context) {}

  void Add(const WgslProgram& program, size_t entry_point, const Launch& launch, Flags stage);
  // The values of a kernel's overrides, which last as long as this object.
  std::vector<ConstantEntry> Constants() const;
  // Makes the groups, and returns the pipeline layout.
  Handle Finish();
  // For one entry point, equal signatures mean equal layouts and overrides.
  std::string Signature() const;

  void BindForCompute(Handle pass) const;
  void BindForDraw(Handle pass) const;

 private:
  struct Entry {
    LayoutEntry layout;
    GroupEntry value;
  };

  void AddBuffer(Entry& entry, const Resource& resource, BufferRange range);
  void AddHiddenBuffer(Entry& entry, const EntryPoint& entry_point, const FilledSlot& filled);
  BufferRange Upload(const Bytes& bytes);
  void AddTexture(Entry& entry, const Resource& resource, Texture* texture);
  void AddSampler(Entry& entry, const Sampler& sampler);
  void BindGroups(Handle pass, SetGroup* set_group) const;
  Handle Keep(Owned object) { return objects_.emplace_back(std::move(object)).get(); }

  const Context& context_;
  std::vector<std::map<uint32_t, Entry>> entries_;  // By group and binding.
  std::map<const void*, bool> is_written_;          // For each buffer and texture.
  std::map<std::string, uint32_t> overrides_;       // By id.
  std::deque<DeviceBuffer> uploads_;
  Bytes immediates_;
  Flags immediate_stages_ = 0;
  std::vector<Handle> groups_;
  std::vector<Owned> objects_;
};

}  // namespace refract::runtime::webgpu
