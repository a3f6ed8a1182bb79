// Reads the values of flags. Each function throws a UsageError that says what would be right.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "refract/compiler.h"

namespace refract::tool {

Language ParseLanguage(std::string_view text);
VulkanVersion ParseEnvironment(std::string_view text);
MetalPlatform ParseMetalPlatform(std::string_view text);
PointerMode ParsePointerMode(std::string_view text);
Optimization ParseOptimization(std::string_view text);
uint32_t ParseMslVersion(std::string_view text);
uint32_t ParseShaderModel(std::string_view text);
std::vector<uint32_t> ParseLocations(std::string_view text);
GlslVersion ParseGlslVersion(std::string_view text);

// "+fp16,-subgroups"
void ChangeFeatures(std::string_view text, FeatureSet& features);

// "-all,+byte_swaps". The compiler checks the names.
void ChooseWorkarounds(std::string_view text, std::vector<WorkaroundChoice>& choices);
// "+wgpu_int64,-f16". The compiler checks these names too.
void ChooseExtensions(std::string_view text, std::vector<ExtensionChoice>& choices);

// "NAME=VALUE". It replaces an earlier value of that name.
void SetOverride(std::string_view text, std::vector<OverrideValue>& overrides);

// "GROUP:BINDING"
Binding ParseBinding(std::string_view text);
// "GROUP:BINDING=[SET:]INDEX"
BindingRemap ParseBindingRemap(std::string_view text);
// "GROUP:BINDING=COUNT"
BindingArraySize ParseBindingArraySize(std::string_view text);
// "TEXTURE=SECOND_PLANE,PARAMETERS", where each is a binding.
ExternalTexture ParseExternalTexture(std::string_view text);

// "5" or "0x5"
std::array<uint32_t, 3> ParseInvocation(std::string_view text);
uint32_t ParseSampleMask(std::string_view text);
// "GROUP:BINDING=STRIDE[,instance],LOCATION:FORMAT:OFFSET,...". The compiler checks the layout.
VertexBuffer ParseVertexBuffer(std::string_view text);

// NAME[=VALUE] is both a macro of OpenCL C and a definition of WESL.
void AddDefinition(const std::string& text, Options& options);
void RemoveDefinition(const std::string& name, Options& options);
WeslPackage ParsePackage(std::string_view text);

}  // namespace refract::tool
