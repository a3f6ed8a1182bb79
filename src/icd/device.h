#pragma once

#include <memory>
#include <optional>
#include <string>

#include "icd/object.h"
#include "refract/options.h"
#include "runtime/device.h"

namespace refract::icd {

// The one device of the platform: what REFRACT_DRIVER and REFRACT_DEVICE pick from the runtime.
class Device : public Object {
 public:
  using Handle = cl_device_id;
  static constexpr cl_int kInvalid = CL_INVALID_DEVICE;
  static constexpr const char* kNoun = "Refract's device";

  Device();

  runtime::Device& driver() const { return *driver_; }
  const runtime::DeviceInfo& info() const { return driver_->info(); }
  const runtime::Limits& limits() const { return info().limits; }
  cl_device_type type() const { return info().is_cpu ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU; }

  // What every program is compiled with. Its features are those that the device advertises.
  const Options& options() const { return options_; }
  bool Has(Feature feature) const { return options_.features.Has(feature); }
  void RequireImages() const;
  bool has_read_write_images() const { return has_read_write_images_; }
  bool has_full_profile() const { return has_full_profile_; }
  // Everything that compiled code depends on, apart from the program.
  std::string Fingerprint() const;

  size_t LargestAllocation() const;
  // Of a sub-buffer's origin, in bytes.
  size_t BufferAlignment() const;

 private:
  void ChoosePointers();

  bool has_read_write_images_ = false;
  bool has_full_profile_ = false;
  std::unique_ptr<runtime::Device> driver_;
  Options options_;
};

// Opens it on first use, and fails with CL_DEVICE_NOT_FOUND if that cannot be done. It is never
// closed, since applications release objects from their own static destructors.
const Ref<Device>& TheDevice();

}  // namespace refract::icd
