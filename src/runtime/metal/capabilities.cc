#include "runtime/metal/capabilities.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "base/concat.h"

namespace refract::runtime::metal {
namespace {

using objc::Ref;

struct Release {
  uint32_t msl;
  mtl::Integer macos;  // The first version of macOS whose compiler takes that MSL.
};
constexpr auto kReleases = std::to_array<Release>(
    {{230, 11}, {240, 12}, {300, 13}, {310, 14}, {320, 15}, {400, 26}, {410, 27}});

// macOS 13 added gpuAddress and gpuResourceID, which we write into argument buffers.
constexpr mtl::Integer kFirstMacOsWithHandles = 13;

struct Vendor {
  std::string_view name;
  TargetDriver::Kind driver;
  uint32_t id;
  uint32_t subgroup_size;  // The usual size. A pipeline may have another, so launches check it.
};
constexpr auto kVendors =
    std::to_array<Vendor>({{"Apple", TargetDriver::Kind::kApple, 0x106B, 32},
                           {"AMD", TargetDriver::Kind::kAmd, 0x1002, 64},
                           {"Intel", TargetDriver::Kind::kIntel, 0x8086, 32}});

// Metal has no query for a device's vendor, so we look for one in the device's name.
Vendor VendorOf(std::string_view device_name) {
  for (const Vendor& vendor : kVendors) {
    if (device_name.find(vendor.name) != std::string_view::npos) return vendor;
  }
  return {"", TargetDriver::Kind::kAny, 0, 32};
}

mtl::OperatingSystemVersion SystemVersion() {
  const objc::AutoreleasePool pool;
  return Send(Send(objc::FindClass("NSProcessInfo"), mtl::kProcessInfo),
              mtl::kOperatingSystemVersion);
}

// Metal has no query for some limits. Those come from Apple's feature set tables, and hold for
// every Mac.
Limits LimitsOf(mtl::Device* device) {
  const mtl::Size threads = Send(device, mtl::kMaxThreadsPerThreadgroup);
  const size_t buffer_length = Send(device, mtl::kMaxBufferLength);
  const size_t allocation_size = buffer_length / kBufferAlignment * kBufferAlignment;
  return {.workgroup_size = {static_cast<uint32_t>(threads.width),
                             static_cast<uint32_t>(threads.height),
                             static_cast<uint32_t>(threads.depth)},
          .workgroup_invocations = static_cast<uint32_t>(threads.width),
          .workgroup_memory = Send(device, mtl::kMaxThreadgroupMemoryLength),
          .workgroup_memory_granule = kThreadgroupMemoryGranule,
          // The MSL takes a buffer's size in 32 bits.
          .buffer_size = std::min<size_t>(allocation_size, UINT32_MAX),
          .buffer_offset_alignment = kBufferAlignment,
          .allocation_size = allocation_size,
          .texture_size_2d = 16384,
          .texture_size_3d = 2048,
          .texture_size_buffer = 1 << 26,
          .texture_layers = 2048,
          .buffers = mtl::kBufferSlots,
          .sampled_textures = mtl::kTextureSlots,
          .storage_textures = mtl::kTextureSlots,
          .samplers = mtl::kSamplerSlots};
}

FeatureSet FeaturesOf(mtl::Device* device) {
  using enum Feature;
  FeatureSet features = {
      kFp16,   kInt8,   kInt16,         kInt64,     kStorage8,          kStorage16,
      kDemote, kImages, kFloatControls, kAddresses, kDescriptorIndexing};
  if (Send(device, mtl::kSupportsFamily, mtl::GPUFamily::kApple7) ||
      Send(device, mtl::kSupportsFamily, mtl::GPUFamily::kMac2)) {
    features.Add(kSubgroups);
    features.Add(kSubgroupExtensions);
  }
  if (Send(device, mtl::kSupportsFamily, mtl::GPUFamily::kApple7)) features.Add(kSubgroupMatrix);
  if (Send(device, mtl::kSupportsFamily, mtl::GPUFamily::kApple9)) features.Add(kInt64MinMax);
  return features;
}

}  // namespace

std::vector<Ref<mtl::Device>> FindDevices() {
  const objc::AutoreleasePool pool;
  if (SystemVersion().major_version < kReleases.front().macos) {
    throw DriverError(Concat("the Metal driver needs macOS ", kReleases.front().macos));
  }
  const auto all =
      Ref<mtl::Array>::Adopt(static_cast<mtl::Array*>(objc::TheRuntime().copy_all_devices()));
  std::vector<Ref<mtl::Device>> devices;
  for (const bool low_power : {false, true}) {
    for (size_t index = 0; index < Send(all, mtl::kCount); ++index) {
      auto* device = static_cast<mtl::Device*>(Send(all, mtl::kObjectAtIndex, index));
      if (Send(device, mtl::kIsLowPower) != low_power) continue;
      devices.push_back(Ref<mtl::Device>::Retain(device));
    }
  }
  return devices;
}

std::vector<std::string> NamesOf(const std::vector<Ref<mtl::Device>>& devices) {
  const objc::AutoreleasePool pool;
  std::vector<std::string> names;
  names.reserve(devices.size());
  for (mtl::Device* device : devices) names.push_back(mtl::ToText(Send(device, mtl::kName)));
  return names;
}

DeviceInfo Describe(mtl::Device* device) {
  const objc::AutoreleasePool pool;
  const std::string name = mtl::ToText(Send(device, mtl::kName));
  const Vendor vendor = VendorOf(name);
  // Metal's drivers come with the system, and have its version.
  const mtl::OperatingSystemVersion system = SystemVersion();
  return {.name = name,
          .target = Target::kMsl,
          .features = FeaturesOf(device),
          .driver = {vendor.driver, static_cast<uint32_t>(system.major_version),
                     static_cast<uint32_t>(system.minor_version)},
          .limits = LimitsOf(device),
          .can_draw = true,
          .vendor_id = vendor.id,
          .subgroup_size = vendor.subgroup_size,
          .required_subgroup_sizes = {vendor.subgroup_size},
          .subgroup_size_varies = true,
          .memory_size = Send(device, mtl::kRecommendedMaxWorkingSetSize)};
}

mtl::LanguageVersion ToLanguageVersion(uint32_t version) {
  version = std::max(version, kReleases.front().msl);
  const uint32_t major = version / 100;
  const uint32_t minor = version / 10 % 10;
  const auto release = std::ranges::find(kReleases, version, &Release::msl);
  if (release == kReleases.end()) throw Unsupported(Concat("there is no MSL ", major, '.', minor));
  if (const mtl::Integer macos = SystemVersion().major_version; macos < release->macos) {
    throw Unsupported(Concat("MSL ", major, '.', minor, " needs macOS ", release->macos,
                             ", and this is macOS ", macos));
  }
  return mtl::LanguageVersion{major << 16 | minor};
}

void RequireArgumentBuffers(mtl::Device* device) {
  if (const mtl::Integer macos = SystemVersion().major_version; macos < kFirstMacOsWithHandles) {
    throw Unsupported(Concat("argument buffers need macOS ", kFirstMacOsWithHandles,
                             ", and this is macOS ", macos));
  }
  if (Send(device, mtl::kArgumentBuffersSupport) < mtl::ArgumentBuffersTier::k2) {
    throw Unsupported("the code needs argument buffers of tier 2, which the device lacks");
  }
}

}  // namespace refract::runtime::metal
