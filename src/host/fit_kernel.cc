#include "host/fit_kernel.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/concat.h"
#include "base/kernel_words.h"
#include "runtime/descriptor_limits.h"

namespace refract::host {
namespace {

// Returns "" if the code suits the format already.
std::string_view FormatToAskFor(const Resource& image, const runtime::TexelFormat& format) {
  if (image.kind == Resource::Kind::kStorageTexture)
    return format.name == image.texture.format ? "" : format.name;
  // The code for a read-only image depends only on the type of its components.
  if (format.component() == image.texture.component) return "";
  if (format.component() == ScalarType::kF32) return "rgba32float";
  return format.component() == ScalarType::kI32 ? "rgba32sint" : "rgba32uint";
}

bool AreSameBuffer(const runtime::Argument& first, const runtime::Argument& second) {
  const auto* one = std::get_if<runtime::BufferRange>(&first);
  const auto* other = std::get_if<runtime::BufferRange>(&second);
  return one != nullptr && other != nullptr && one->buffer != nullptr &&
         one->buffer == other->buffer && one->offset == other->offset && one->size == other->size;
}

std::vector<std::string> MissingBuildOptions(const EntryPoint& kernel,
                                             const runtime::Launch& launch) {
  std::vector<std::string> words;
  for (size_t index = 0; index < kernel.resources.size(); ++index) {
    const Resource& resource = kernel.resources[index];
    if (resource.slot.kind == Slot::Kind::kNone) continue;
    if (const auto* texture = std::get_if<runtime::Texture*>(&launch.arguments[index])) {
      const std::string_view format = FormatToAskFor(resource, *(*texture)->description().format);
      if (!format.empty()) words.push_back(Concat(kImageFormatOption, resource.name, '=', format));
    }
    for (size_t earlier = 0; earlier < index; ++earlier) {
      const Resource& other = kernel.resources[earlier];
      if (other.slot.kind != Slot::Kind::kNone && (resource.writable || other.writable) &&
          AreSameBuffer(launch.arguments[index], launch.arguments[earlier])) {
        words.push_back(Concat(kSameBufferOption, resource.name, '=', other.name));
      }
    }
  }
  return words;
}

}  // namespace

bool FitKernel(const runtime::DeviceInfo& device, const EntryPoint& kernel,
               const runtime::Launch& launch, Options& options) {
  if (runtime::OutgrowsDescriptors(device, options, kernel, launch)) {
    options.pointers = PointerMode::kAddresses;
    return true;
  }
  if (!IsShaderText(device.target)) return false;
  const std::vector<std::string> words = MissingBuildOptions(kernel, launch);
  options.opencl_options.insert(options.opencl_options.end(), words.begin(), words.end());
  return !words.empty();
}

}  // namespace refract::host
