#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "base/opencl_capabilities.h"
#include "icd/object.h"
#include "icd/shared_allocation.h"
#include "refract/options.h"
#include "runtime/device.h"

namespace refract::icd {

// The platform's only device. It wraps the runtime's device that REFRACT_DRIVER and REFRACT_DEVICE
// select.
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

  // The features in these options are the ones that the device advertises.
  const Options& options() const { return options_; }
  // Returns the options that programs are compiled with. The first call runs a kernel to find out
  // whether the device fuses fma.
  Options CompilerOptions() const;
  bool Has(Feature feature) const { return options_.features.Has(feature); }
  void RequireImages() const;
  bool has_read_write_images() const { return has_read_write_images_; }
  // Whether the device advertises this extension or feature of OpenCL C.
  bool Offers(const OpenClCapability& capability) const;
  Sharing sharing() const { return sharing_; }
  bool has_shared_virtual_memory() const { return sharing_ != Sharing::kNone; }
  bool has_full_profile() const { return has_full_profile_; }
  // Describes everything that compiled code depends on, apart from the program itself.
  std::string Fingerprint() const;

  size_t LargestAllocation() const;
  // The alignment that a sub-buffer's origin must have, in bytes.
  size_t BufferAlignment() const;

 private:
  void ChoosePointers();
  void ChooseSubgroups();
  // Hides a capability that the compiler offers with the device's features.
  void Withhold(std::string_view capability);

  bool has_read_write_images_ = false;
  Sharing sharing_ = Sharing::kNone;
  bool has_full_profile_ = false;
  std::vector<std::string_view> withheld_;
  std::unique_ptr<runtime::Device> driver_;
  Options options_;
  mutable std::once_flag probed_;
  mutable bool fuses_fma_ = false;
};

// Opens the device on first use, and fails with CL_DEVICE_NOT_FOUND if it cannot. The device is
// never closed, because applications release objects from their own static destructors.
const Ref<Device>& TheDevice();

}  // namespace refract::icd
