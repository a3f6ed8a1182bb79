#include "icd/device.h"

#include <algorithm>

#include "icd/exit.h"
#include "icd/fma_probe.h"
#include "icd/fork.h"
#include "icd/profile.h"
#include "icd/source_digest.h"
#include "platform/process.h"
#include "refract/compiler.h"
#include "runtime/descriptor_limits.h"
#include "runtime/drivers/drivers.h"

namespace refract::icd {
namespace {

// This is the first version of MSL with the fences that OpenCL's memory orders need.
constexpr uint32_t kMslVersion = 320;

std::string Setting(const char* name) {
  return platform::GetEnvironmentVariable(name).value_or("");
}

// The runtime's OpenCL driver is left out: it would call the loader that is calling us.
std::unique_ptr<runtime::Device> OpenDriver() {
  const std::string name = Setting("REFRACT_DRIVER");
  const runtime::Driver* driver =
      name.empty() ? &runtime::Drivers().front() : runtime::FindDriver(name);
  Require(driver != nullptr && driver->target != Target::kOpenCl, CL_DEVICE_NOT_FOUND,
          "REFRACT_DRIVER must be vulkan, metal or metal-cpu, not '", name, "'");
  // metal-cpu has only one device, and takes no notice of REFRACT_DEVICE.
  return driver->open(
      {.name = name == "metal-cpu" ? "" : Setting("REFRACT_DEVICE"), .only_computes = true});
}

// NVIDIA's compiler gives each access through a descriptor its own offset and bounds check, and
// then issues the loads of one wide value far apart. Through an address they stay together.
bool PrefersAddresses(const runtime::DeviceInfo& info) {
  constexpr uint32_t kNvidia = 0x10DE;
  return info.vendor_id == kNvidia;
}

struct Opened {
  Ref<Device> device;
  std::string why_not;
};

Opened Open() {
  try {
    const auto device = std::make_shared<Device>();
    WatchForExit(device->driver());
    WatchForForks();
    return {.device = device};
  } catch (const std::runtime_error& error) {
    return {.why_not = error.what()};
  }
}

}  // namespace

Device::Device() : driver_(OpenDriver()) {
  options_ = {.target = info().target,
              .features = info().features,
              .msl_version = kMslVersion,
              .split_launches = true,
              .driver = info().driver};
  options_.vulkan = info().vulkan;
  // A CPU driver that flushes subnormal doubles flushes floats too, even in fmin and fmax.
  if (info().is_cpu && Has(Feature::kFp64) && !Has(Feature::kSubnormals)) {
    options_.opencl_options = {"-cl-emulate-denorms"};
  }
  ChoosePointers();
  ChooseSubgroups();
  if (info().target == Target::kSpirv && Has(Feature::kAddresses) &&
      options_.pointers != PointerMode::kDescriptors) {
    sharing_ = BestSharing(*driver_);
  }

  has_read_write_images_ = Has(Feature::kImages) && HasReadWriteImages(*driver_);
  if (!has_read_write_images_) Withhold("__opencl_c_read_write_images");
  has_full_profile_ = MeetsFullProfile(info(), options_.features, LargestAllocation());
  if (!has_full_profile_) {
    options_.opencl_options.emplace_back("-D__EMBEDDED_PROFILE__=1");
    options_.opencl_options.emplace_back("-Dcles_khr_int64=1");
  }
}

void Device::ChoosePointers() {
  const std::string pointers = Setting("REFRACT_POINTERS");
  Require(pointers.empty() || pointers == "auto" || pointers == "descriptors" ||
              pointers == "addresses",
          CL_DEVICE_NOT_FOUND, "REFRACT_POINTERS must be auto, descriptors or addresses, not '",
          pointers, "'");
  if (info().target != Target::kSpirv) return;
  Require(pointers != "addresses" || Has(Feature::kAddresses), CL_DEVICE_NOT_FOUND,
          "REFRACT_POINTERS asks for addresses, and '", info().name, "' has none");
  if (pointers == "descriptors") {
    options_.pointers = PointerMode::kDescriptors;
  } else if (pointers == "addresses" || (Has(Feature::kAddresses) && PrefersAddresses(info()))) {
    options_.pointers = PointerMode::kAddresses;
    // The Vulkan runtime checks each launch, and takes this promise back if buffers do overlap.
    options_.opencl_options.emplace_back("-cl-disjoint-buffers");
  }
}

// The host can ask for a kernel's sub-group size, so the size must be fixed, or one that we can
// fix.
void Device::ChooseSubgroups() {
  const std::vector<uint32_t>& sizes = info().required_subgroup_sizes;
  const bool is_size_known =
      !info().subgroup_size_varies || std::ranges::count(sizes, info().subgroup_size) != 0;
  if (!is_size_known || !Has(Feature::kSubgroupExtensions)) {
    options_.features.Remove(Feature::kSubgroups);
    return;
  }
  // Unlike OpenCL 3.0's own sub-groups, this extension promises that they make progress
  // independently. No target does.
  Withhold("cl_khr_subgroups");
  if (sizes.empty()) Withhold("cl_intel_required_subgroup_size");
}

void Device::Withhold(std::string_view capability) {
  withheld_.push_back(capability);
  options_.opencl_options.push_back(Concat("-U", capability));
}

bool Device::Offers(const OpenClCapability& capability) const {
  return capability.IsOffered(options_.features) &&
         std::ranges::count(withheld_, capability.name) == 0;
}

Options Device::CompilerOptions() const {
  if (info().target != Target::kSpirv) return options_;
  // This also starts the Vulkan driver's compiler, which would otherwise delay the first launch.
  std::call_once(probed_, [&] { fuses_fma_ = FusesFma(*driver_, options_); });
  Options options = options_;
  if (fuses_fma_) options.features.Add(Feature::kFusedFma);
  return options;
}

void Device::RequireImages() const {
  Require(Has(Feature::kImages), CL_INVALID_OPERATION, "the device does not support images");
}

std::string Device::Fingerprint() const {
  const TargetDriver& driver = options_.driver;
  std::string text = Concat("Refract ", Version(), " ", SourceDigest(), "; ", info().name,
                            "; driver ", static_cast<int>(driver.kind), " ", driver.major_version,
                            ".", driver.minor_version, ";");
  // A GPU's name implies whether it fuses fma. A driver for the CPU has the same name on many
  // processors, so there we must run the probe.
  const FeatureSet features = info().is_cpu ? CompilerOptions().features : options_.features;
  for (const Feature feature : features.List()) Append(text, " ", FeatureName(feature));
  Append(text, "; pointers ", static_cast<int>(options_.pointers));
  return text;
}

size_t Device::LargestAllocation() const {
  const bool addresses = runtime::CanFallBackOnAddresses(info(), options_) ||
                         options_.pointers == PointerMode::kAddresses;
  return addresses ? limits().allocation_size
                   : std::min(limits().allocation_size, limits().buffer_size);
}

size_t Device::BufferAlignment() const {
  return std::max(sizeof(cl_long16), limits().buffer_offset_alignment);
}

const Ref<Device>& TheDevice() {
  static const auto* const opened = new Opened(Open());
  Require(opened->device != nullptr, CL_DEVICE_NOT_FOUND, opened->why_not);
  return opened->device;
}

}  // namespace refract::icd
