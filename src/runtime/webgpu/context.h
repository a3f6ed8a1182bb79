#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "runtime/device.h"
#include "runtime/webgpu/api.h"

namespace refract::runtime::webgpu {

std::vector<std::string> ListAdapters();

// An open device. Each command runs to its end at once.
class Context {
 public:
  explicit Context(const DeviceRequest& request);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() = default;

  const DeviceInfo& info() const { return info_; }
  const DeviceLimits& limits() const { return limits_; }
  uint32_t push_constant_limit() const { return native_limits_.push_constants; }
  bool Has(Enum feature) const;
  Handle queue() const { return queue_.get(); }

  // Throws the first error that this thread's calls have caused since the last check.
  static void Check();

  template <typename Description>
  Owned Create(Handle (*create)(Handle, const Description*), Release* release,
               const Description& description, Handle parent = nullptr) const {
    Owned object(create(parent != nullptr ? parent : device_.get(), &description), release);
    Check();
    return object;
  }

  // Runs the commands that `encode` gives to the encoder, and waits for them.
  void Run(const std::function<void(Handle encoder)>& encode) const;
  // Returns the bytes that `copy` has the encoder put in a new buffer of that size.
  Bytes Download(size_t size, const std::function<void(Handle encoder, Handle buffer)>& copy) const;

  const Api& api = LoadApi();

 private:
  Owned instance_;
  Owned device_{nullptr, api.DeviceRelease};
  Owned queue_{nullptr, api.QueueRelease};
  std::vector<Enum> features_;
  NativeLimits native_limits_;
  DeviceLimits limits_ = {.extension = &native_limits_};
  DeviceInfo info_;
  // A wait calls back for every thread's reads, so only one thread may wait at a time.
  mutable std::recursive_mutex waiting_;
};

}  // namespace refract::runtime::webgpu
