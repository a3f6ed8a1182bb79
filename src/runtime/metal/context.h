#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <span>

#include "runtime/device.h"
#include "runtime/metal/api.h"
#include "runtime/metal/stream.h"

namespace refract::runtime::metal {

class DeviceBuffer;

// The state that all buffers, textures and programs of one device share.
class Context {
 public:
  explicit Context(objc::Ref<mtl::Device> device);

  mtl::Device* device() const { return device_; }
  const DeviceInfo& info() const { return info_; }
  Stream& stream() { return stream_; }

  // Memory that the host and the GPU both see. Throws OutOfMemory if Metal has none.
  objc::Ref<mtl::Buffer> Allocate(size_t size) const;
  objc::Ref<mtl::Buffer> AllocateCopyOf(std::span<const std::byte> bytes) const;

  // The context makes each distinct sampler once, and owns it.
  mtl::SamplerState* SamplerFor(const Sampler& sampler);

  // A kernel that follows stored addresses can reach any buffer, so we keep a list of them all.
  void Register(DeviceBuffer& buffer);
  void Unregister(DeviceBuffer& buffer);
  void ForEachBuffer(const std::function<void(DeviceBuffer&)>& visit);

 private:
  objc::Ref<mtl::Device> device_;
  DeviceInfo info_;
  std::mutex mutex_;  // Guards the samplers and the buffers.
  std::map<Sampler, objc::Ref<mtl::SamplerState>> samplers_;
  std::set<DeviceBuffer*> buffers_;
  Stream stream_;
};

}  // namespace refract::runtime::metal
