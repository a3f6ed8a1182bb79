// A program that was written against the headers of the first release. It must build and run
// unchanged, so never edit it to suit a change in the headers. It uses the forms that such a change
// breaks most easily: initializers by position and by name, and switches without a default.
#include <refract/compiler.h>

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

namespace {

using namespace refract;

void Require(bool condition, const char* what) {
  if (condition) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::exit(1);
}
#define REQUIRE(condition) Require(condition, #condition)

std::string_view Name(Status status) {
  switch (status) {
    case Status::kOk:
      return "ok";
    case Status::kRejected:
      return "rejected";
    case Status::kInvalidOptions:
      return "invalid options";
    case Status::kUnavailable:
      return "unavailable";
  }
  return "unknown";
}

std::string_view Name(Severity severity) {
  switch (severity) {
    case Severity::kError:
      return "error";
    case Severity::kWarning:
      return "warning";
    case Severity::kNote:
      return "note";
  }
  return "unknown";
}

std::string_view Name(PointerMode mode) {
  switch (mode) {
    case PointerMode::kDescriptors:
      return "descriptors";
    case PointerMode::kAddresses:
      return "addresses";
  }
  return "unknown";
}

bool IsText(Target target) {
  switch (target) {
    case Target::kSpirv:
    case Target::kObject:
      return false;
    case Target::kSpirvAssembly:
    case Target::kMsl:
    case Target::kOpenCl:
    case Target::kIr:
      break;
  }
  return true;
}

bool IsC(Language language) {
  switch (language) {
    case Language::kOpenCl:
    case Language::kObject:
      return true;
    case Language::kWgsl:
    case Language::kMsl:
      break;
  }
  return false;
}

bool IsType(Feature feature) {
  switch (feature) {
    case Feature::kFp16:
    case Feature::kFp64:
    case Feature::kInt8:
    case Feature::kInt16:
    case Feature::kInt64:
      return true;
    case Feature::kInt64Atomics:
    case Feature::kStorage8:
    case Feature::kStorage16:
    case Feature::kSubgroups:
    case Feature::kDemote:
    case Feature::kImages:
    case Feature::kFloatControls:
    case Feature::kSubnormals:
    case Feature::kFusedFma:
      break;
  }
  return false;
}

bool IsAboutAResource(HiddenArgument::Kind kind) {
  switch (kind) {
    case HiddenArgument::Kind::kBufferSize:
    case HiddenArgument::Kind::kBufferIdentity:
    case HiddenArgument::Kind::kImageFormat:
    case HiddenArgument::Kind::kImageAlias:
      return true;
    case HiddenArgument::Kind::kGlobalOffset:
    case HiddenArgument::Kind::kWorkDimensions:
    case HiddenArgument::Kind::kWorkgroupSize:
    case HiddenArgument::Kind::kWorkgroupMemory:
    case HiddenArgument::Kind::kPrintfBuffer:
    case HiddenArgument::Kind::kProgramData:
    case HiddenArgument::Kind::kConstantData:
    case HiddenArgument::Kind::kFirstWorkgroup:
    case HiddenArgument::Kind::kWorkgroupCount:
    case HiddenArgument::Kind::kProgramSetup:
      break;
  }
  return false;
}

constexpr Source kShader = {Language::kWgsl, "a.wgsl", R"(
    override width: u32;
    @group(1) @binding(2) var<storage, read_write> data: array<f32>;
    @compute @workgroup_size(width) fn grow() { data[width] += 1; })"};

void CompileWithOptionsByPosition() {
  const Options options = {Target::kMsl,
                           "grow",
                           {{"width", 8}},
                           FeatureSet::Default(),
                           {true, true, false, true},
                           false,
                           false,
                           {"-w"},
                           VulkanVersion::k1_1,
                           PointerMode::kDescriptors,
                           240,
                           {{{1, 2}, {0, 5}}},
                           {},
                           Binding{3, 3},
                           nullptr,
                           false};
  REQUIRE(IsText(options.target) && Name(options.pointers) == "descriptors");
  REQUIRE(options.msl_version == 240 && options.depth_range->group == 3);
  const Result result = Compile(kShader, options);
  REQUIRE(Name(result.status) == "ok");
  const EntryPoint& entry = result.reflection.entry_points.at(0);
  REQUIRE(entry.workgroup_size->at(0) == 8 && entry.resources.at(0).slot.index == 5);
  REQUIRE(IsAboutAResource(entry.hidden_arguments.at(0).kind));
  REQUIRE(ToJson(result.reflection, Target::kMsl).find("\"grow\"") != std::string::npos);
}

void CompileWithOptionsByName() {
  const Source kernel = {.language = Language::kOpenCl, .name = "k.cl", .text = R"(
      #include "factor.h"
      kernel void scale(global double* p) { *p = *p * FACTOR + SHIFT; })"};
  const auto read = [](const std::string&) -> std::optional<std::string> {
    return "#define FACTOR 2";
  };
  const Program program(kernel,
                        {.opencl_options = {"-D", "SHIFT=1", "-Werror"}, .read_file = read});
  REQUIRE(IsC(kernel.language) && program.parsed().included_files.size() == 1);
  const Result result = program.Compile({.target = Target::kSpirv,
                                         .entry_point = "scale",
                                         .vulkan = VulkanVersion::k1_2,
                                         .pointers = PointerMode::kDescriptors,
                                         .split_launches = true});
  REQUIRE(result.ok() && IsType(result.reflection.features.List().at(0)));
}

void ReadAndMakeResults() {
  const Result failed = Compile(kShader);
  REQUIRE(Name(failed.status) == "rejected" && Check(kShader).ok());
  REQUIRE(Name(failed.diagnostics.at(0).severity) == "error" && failed.diagnostics[0].line == 2);

  const Diagnostic own = {Severity::kWarning, "odd", "a.wgsl", 1, 3, 2, "a bc"};
  REQUIRE(Format(own) == "a.wgsl:1:3: warning: odd\na bc\n  ^~\n");
  const Slot slot = {Slot::Kind::kDescriptor, 1, 2, 0};
  const Resource resource = {
      "data", Resource::Kind::kStorageBuffer, true, 0, Binding{1, 2}, {}, false, slot, {}};
  const HiddenArgument hidden = {HiddenArgument::Kind::kBufferSize, 0, 4, slot};
  const EntryPoint entry = {"f", "f_", Stage::kCompute, {}, 32, true, {resource}, {hidden},
                            {},  {},   "hint"};
  const Override width = {"width", 7, ScalarType::kU32, true};
  const Reflection reflection = {{entry}, {}, {}, {Feature::kFp16}, {width}, {"%d"}, {1}, {2}};
  const Result made = {Status::kOk, {own}, "code", reflection, {"a.h"}};
  REQUIRE(made.ok() && made.code == "code" && made.included_files.at(0) == "a.h");
  REQUIRE(made.reflection.program_data.at(0) == 2 && made.reflection.overrides.at(0).id == 7u);
  REQUIRE(entry.attributes == "hint" && entry.resources[0].slot.index == 2);
}

}  // namespace

int main() {
  CompileWithOptionsByPosition();
  CompileWithOptionsByName();
  ReadAndMakeResults();
  REQUIRE(!Version().empty());
}
