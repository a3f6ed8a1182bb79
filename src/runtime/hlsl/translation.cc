#include "runtime/hlsl/translation.h"

#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "backend/hlsl/dxc_options.h"
#include "base/ascii.h"
#include "base/concat.h"
#include "platform/files.h"
#include "platform/process.h"

namespace refract::runtime::hlsl {
namespace {

// Puts the attribute before each declaration that ends in `: ending`.
void Annotate(std::string& code, std::string_view ending, std::string_view attribute) {
  const std::string sought = Concat(" : ", ending);
  const std::string text = Concat("[[vk::", attribute, "]] ");
  for (size_t at = 0; (at = code.find(sought, at)) != std::string::npos; at += sought.size()) {
    if (IsDigit(code[at + sought.size()])) continue;
    code.insert(code.find_last_of("(,\n", at) + 1, text);
    at += text.size();
  }
}

// Turns WGSL's name for a storage texture's format into DXC's.
std::string ImageFormat(std::string_view name) {
  constexpr std::pair<std::string_view, std::string_view> kEndings[] = {
      {"unorm", ""}, {"uint", "ui"}, {"sint", "i"}, {"float", "f"}};
  if (name.empty() || name == "bgra8unorm") return "unknown";
  if (name == "rg11b10ufloat") return "r11g11b10f";
  for (const auto& [ending, own] : kEndings) {
    if (name.ends_with(ending)) return Concat(name.substr(0, name.size() - ending.size()), own);
  }
  return std::string(name);
}

bool HasOwnRegister(Slot slot) {
  using enum Slot::Kind;
  return slot.kind != kNone && slot.kind != kBlock && slot.kind != kSpecialization;
}

// The stages of a draw have a descriptor set each.
void BindResources(std::string& code, const EntryPoint& entry_point) {
  uint32_t count = 0;
  const auto bind = [&](Slot slot, std::string_view more) {
    Annotate(
        code, refract::hlsl::RegisterText(slot),
        Concat("binding(", count++, entry_point.stage == Stage::kFragment ? ", 1)" : ", 0)", more));
  };
  for (const ArgumentBlock& block : entry_point.blocks) bind(block.slot, "");
  for (const Resource& resource : entry_point.resources) {
    if (!HasOwnRegister(resource.slot)) continue;
    const bool has_format = resource.kind == Resource::Kind::kStorageTexture && resource.writable;
    bind(resource.slot,
         has_format ? Concat(", vk::image_format(\"", ImageFormat(resource.texture.format), "\")")
                    : "");
  }
  for (const HiddenArgument& hidden : entry_point.hidden_arguments) {
    if (HasOwnRegister(hidden.slot)) bind(hidden.slot, "");
  }
}

void LocateVaryings(std::string& code, const EntryPoint& entry_point) {
  std::set<uint32_t> locations;
  for (const StageVariable& input : entry_point.inputs) locations.insert(input.location);
  for (const StageVariable& output : entry_point.outputs) {
    if (entry_point.stage == Stage::kVertex) locations.insert(output.location);
    if (!output.blend_source) continue;
    Annotate(code, Concat("SV_Target", *output.blend_source),
             Concat("location(0), vk::index(", *output.blend_source, ')'));
  }
  for (const uint32_t location : locations) {
    Annotate(code, Concat("TEXCOORD", location), Concat("location(", location, ')'));
  }
}

// For Vulkan, DXC stores 16 bits by reading and writing a whole word, which loses a neighbor's
// store. So `buffer.Store<float16_t3>(...)` becomes a call to a function that uses atomics.
void StoreHalvesAtomically(std::string& code) {
  constexpr std::string_view kStore = ".Store<";
  constexpr std::string_view kFunction = R"(template <typename T, uint N>
void rf_store16(RWByteAddressBuffer buffer, uint at, vector<T, N> value) {
  const vector<uint16_t, N> bits = asuint16(value);
  for (uint lane = 0; lane < N; ++lane, at += 2) {
    buffer.InterlockedAnd(at & ~3u, ~(0xFFFFu << at % 4 * 8));
    buffer.InterlockedOr(at & ~3u, uint(bits[lane]) << at % 4 * 8);
  }
}
)";
  for (size_t at = 0; (at = code.find(kStore, at)) != std::string::npos; ++at) {
    const size_t first = at + kStore.size();
    const size_t end = code.find(">(", first);
    const std::string type = code.substr(first, end - first);
    if (type.find("16_t") == std::string::npos) continue;
    const bool is_vector = IsDigit(type.back());
    const size_t start = code.find_last_of(" \n", at) + 1;
    code.replace(start, end + 2 - start,
                 Concat("rf_store16<", type.substr(0, type.size() - (is_vector ? 1 : 0)), ", ",
                        is_vector ? type.back() : '1', ">(", code.substr(start, at - start), ", "));
  }
  code.insert(0, kFunction);
}

// For Vulkan, DXC makes a null constant of `(Pair)0`, and its optimizer gives zero for a bitwise
// operation on a swizzle of that. A variable that holds 0 avoids this.
void AvoidNullConstants(std::string& code) {
  constexpr std::string_view kZero = ")0";
  for (size_t at = 0; (at = code.find(kZero, at)) != std::string::npos; at += kZero.size()) {
    const char next = code[at + kZero.size()];
    if (!IsWordCharacter(next) && next != '.') code.replace(at, kZero.size(), ")rf_zero");
  }
  code.insert(0, "static int rf_zero = 0;\n");
}

std::string RunDxc(std::vector<std::string> command, const std::string& code) {
  constexpr double kLimitInSeconds = 120;
  try {
    const platform::TemporaryFolder folder;
    const std::string source = folder.PathOf("shader.hlsl");
    const std::string output = folder.PathOf("shader.spv");
    platform::ReplaceFile(source, code);
    command.insert(command.end(), {"-Fo", output, source});
    const platform::ProcessResult result = platform::RunProcess(command, kLimitInSeconds);
    if (result.succeeded()) return platform::ReadFile(output);
    throw DriverError(Concat("dxc ", result.DescribeEnding(), ":\n", result.errors));
  } catch (const platform::Error& error) {
    throw DriverError(error.what());
  }
}

}  // namespace

Result Translate(const std::string& dxc, std::string code, const Reflection& reflection,
                 size_t entry_point, const DeviceInfo& device) {
  const EntryPoint& entry = reflection.entry_points.at(entry_point);
  LocateVaryings(code, entry);
  BindResources(code, entry);
  AvoidNullConstants(code);
  if (reflection.hlsl.has_16bit_types) StoreHalvesAtomically(code);

  // With Vulkan 1.3, a discarded fragment goes on as a helper, as it does in Direct3D.
  std::vector<std::string> command = {dxc, "-spirv", "-fspv-target-env=vulkan1.3",
                                      "-fvk-use-dx-layout"};
  if (entry.stage == Stage::kFragment) command.emplace_back("-fvk-use-dx-position-w");
  if (entry.stage == Stage::kVertex) {
    command.insert(command.end(),
                   {"-fvk-support-nonzero-base-vertex", "-fvk-support-nonzero-base-instance"});
  }
  const std::vector<std::string> options = refract::hlsl::DxcOptions(reflection.hlsl, entry);
  command.insert(command.end(), options.begin(), options.end());

  const std::string spirv = RunDxc(std::move(command), code);

  Result result = Compile({Language::kSpirv, "<the output of dxc>", spirv},
                          {.features = device.features,
                           .safety = {.check_bounds = false,
                                      .zero_workgroup_memory = false,
                                      .bound_loops = false,
                                      .guard_arithmetic = false},
                           .vulkan = device.vulkan,
                           .driver = device.driver,
                           .warnings = Warnings::kOff});
  if (result.ok()) return result;
  const Diagnostic& error = result.diagnostics.at(0);
  if (error.code == DiagnosticCode::kMissingFeature) throw Unsupported(error.message);
  throw DriverError(Concat("the SPIR-V from dxc cannot be run: ", error.message));
}

}  // namespace refract::runtime::hlsl
