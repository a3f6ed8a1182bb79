// What validation and the driver must tell DXC about our output.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/concat.h"
#include "refract/reflection.h"

namespace refract::hlsl {

// Returns the options with which DXC compiles one entry point.
inline std::vector<std::string> DxcOptions(const HlslRequirements& needs, const EntryPoint& entry) {
  constexpr std::array kProfiles = {"cs", "vs", "ps"};  // In the order of enum Stage.
  const std::string profile = Concat(kProfiles.at(static_cast<size_t>(entry.stage)), '_',
                                     needs.shader_model / 10, '_', needs.shader_model % 10);
  std::vector<std::string> options = {"-HV", "2021", "-T", profile, "-E", entry.target_name};
  if (needs.has_16bit_types) options.emplace_back("-enable-16bit-types");
  if (entry.needs_safe_math) options.emplace_back("-Gis");
  return options;
}

// Returns the text that ends a resource's declaration, such as "register(u1, space0)".
inline std::string RegisterText(Slot slot) {
  const char letter = slot.kind == Slot::Kind::kShaderResource    ? 't'
                      : slot.kind == Slot::Kind::kUnorderedAccess ? 'u'
                      : slot.kind == Slot::Kind::kSamplerState    ? 's'
                                                                  : 'b';
  return Concat("register(", letter, slot.index, ", space", slot.set, ')');
}

}  // namespace refract::hlsl
