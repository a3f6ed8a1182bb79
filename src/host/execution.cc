#include "host/execution.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "base/concat.h"
#include "base/language.h"
#include "host/build.h"
#include "host/errors.h"
#include "host/text.h"
#include "host/wgsl_outline.h"
#include "runtime/descriptor_limits.h"
#include "runtime/printf_buffer.h"
#include "runtime/slots.h"

namespace refract::host {
namespace {

const EntryPoint& EntryPointOf(const Result& stage) {
  return stage.reflection.entry_points.front();
}

void RequireWorkgroupMemory(const EntryPoint& entry_point, const runtime::Launch& launch,
                            size_t limit) {
  size_t total = 0;
  for (const HiddenArgument& hidden : entry_point.hidden_arguments) {
    if (hidden.kind == HiddenArgument::Kind::kWorkgroupMemory) total += hidden.size;
  }
  for (const runtime::Argument& argument : launch.arguments) {
    if (const auto* memory = std::get_if<runtime::WorkgroupMemory>(&argument))
      total += memory->size;
  }
  if (total <= limit) return;
  throw runtime::Unsupported(
      Concat(total, " bytes of workgroup memory are past the device's limit of ", limit));
}

// MSL cannot request a subgroup size, so the host must check the device's size.
void RequireSubgroupSize(const EntryPoint& entry_point, const runtime::DeviceInfo& device) {
  const uint32_t size = entry_point.subgroup_size;
  if (device.target != Target::kMsl || size == 0 || size == device.subgroup_size) return;
  throw runtime::Unsupported(
      Concat("the device has subgroups of ", device.subgroup_size, ", not ", size));
}

void RequireOffsetIsTaken(const EntryPoint& entry_point, const runtime::Launch& launch) {
  if (launch.global_offset == runtime::Extent{} ||
      runtime::FindHidden(entry_point, HiddenArgument::Kind::kGlobalOffset) != nullptr) {
    return;
  }
  throw UsageError(Concat('\'', entry_point.name, "' takes no global offset"));
}

std::vector<runtime::Argument> ResourcesOf(const Result& stage, const Arguments& arguments) {
  const EntryPoint& entry_point = EntryPointOf(stage);
  std::vector<runtime::Argument> values;
  std::string missing;
  for (const Resource& resource : entry_point.resources) {
    if (const runtime::Argument* value = arguments.Find(resource.name)) {
      values.push_back(*value);
    } else {
      Append(missing, missing.empty() ? "'" : ", '", resource.name, '\'');
    }
  }
  if (missing.empty()) return values;
  throw UsageError(Concat('\'', entry_point.name, "' needs an argument for ", missing));
}

void AddVertexInputs(const Result& stage, const Arguments& arguments, runtime::Drawing& drawing) {
  for (const StageVariable& input : EntryPointOf(stage).inputs) {
    const DataType& type = stage.reflection.types[input.type];
    const runtime::Argument* given = arguments.Find(VertexInputName(input.location));
    if (given == nullptr ||
        std::get<runtime::BufferRange>(*given).size < size_t{type.size} * drawing.vertex_count) {
      throw UsageError(Concat('\'', input.name, "' needs a value for each of the ",
                              drawing.vertex_count, " vertices"));
    }
    drawing.inputs.push_back({.location = input.location,
                              .scalar = type.scalar,
                              .lanes = type.kind == DataType::Kind::kVector ? type.count : 1,
                              .stride = type.size,
                              .values = std::get<runtime::BufferRange>(*given)});
  }
}

void AddFrames(const Result& stage, const Arguments& arguments, runtime::Drawing& drawing) {
  std::optional<std::pair<runtime::Extent, uint32_t>> shape;
  const auto frame = [&](std::string_view name) -> runtime::Texture* {
    const runtime::Argument* given = arguments.Find(name);
    if (given == nullptr) return nullptr;
    runtime::Texture* texture = std::get<runtime::Texture*>(*given);
    const std::pair own = {texture->description().size, texture->description().samples};
    if (shape && shape != own) throw UsageError("the frames differ in size or in samples");
    shape = own;
    return texture;
  };
  for (const StageVariable& output : EntryPointOf(stage).outputs) {
    if (drawing.colors.size() <= output.location) drawing.colors.resize(output.location + 1);
    drawing.colors[output.location] = frame(ColorFrameName(output.location));
  }
  drawing.depth = frame(kDepthFrameName);
  if (!shape) throw UsageError("a draw needs an argument such as frame:0=texture:64x64");
}

bool HasOverride(const Result& parsed, const std::string& name) {
  return std::ranges::any_of(parsed.reflection.overrides, [&](const Override& declared) {
    return declared.name == name || (declared.id && Concat(*declared.id) == name);
  });
}

// Leaves out the overrides that only the other stage's file has.
Options OptionsForFile(Options options, const SourceFile& own, const SourceFile& other) {
  if (&own == &other || options.overrides.empty()) return options;
  const Program own_program(own.source(), options);
  const Program other_program(other.source(), options);
  std::erase_if(options.overrides, [&](const OverrideValue& given) {
    return own_program.parsed().ok() && !HasOverride(own_program.parsed(), given.name) &&
           HasOverride(other_program.parsed(), given.name);
  });
  return options;
}

// Arguments go by name, but two files' resources are the same only if their bindings are. So the
// fragment stage takes the vertex stage's name for a shared one, and gives way on any other.
void ReconcileNames(const std::vector<Resource>& vertex, std::vector<Resource>& fragment) {
  for (Resource& resource : fragment) {
    const auto same = std::ranges::find_if(vertex, [&](const Resource& other) {
      return other.binding == resource.binding && other.kind == resource.kind &&
             other.part.value_or(DescriptorPart()).element ==
                 resource.part.value_or(DescriptorPart()).element;
    });
    if (same != vertex.end()) {
      resource.name = same->name;
    } else if (std::ranges::count(vertex, resource.name, &Resource::name) != 0) {
      resource.name += "_fragment";
    }
  }
}

}  // namespace

void DrawCall::Set(std::string_view key, std::string_view value) {
  if (key == "vertices" || key == "instances") {
    (key == "vertices" ? vertices : instances) = ParseCount(value);
  } else if (key != "topology") {
    throw UsageError(Concat("unknown key '", key, "'; there are vertices, instances and topology"));
  } else if (value == "triangles" || value == "points") {
    topology = value == "points" ? runtime::Topology::kPoints : runtime::Topology::kTriangles;
  } else {
    throw UsageError(Concat("expected triangles or points, found '", value, '\''));
  }
}

Execution::Execution(runtime::Device& device, const SourceFile& file, const Options& options,
                     Work work)
    : device_(device), file_(file), options_(options), work_(std::move(work)) {
  if (work_.grid.offset.value_or(runtime::Extent{}) != runtime::Extent{}) {
    if (IsWgslOrWesl(file.language)) throw UsageError("WGSL has no global offset");
    if (file.language == Language::kSpirv) throw UsageError("SPIR-V has no global offset");
    if (device.info().target == Target::kMsl && options.msl_zero_global_offset)
      throw UsageError("the kernel is compiled for a global offset of zero");
  }
  if (!work_.draw) {
    AddStage(file, options, Stage::kCompute);
    return;
  }
  if (!device.info().can_draw) throw runtime::Unsupported("this driver cannot draw");
  Options stage_options = options;
  if (work_.draw->topology == runtime::Topology::kPoints) stage_options.write_point_size = true;
  const SourceFile& fragment_file = work_.draw->fragment_file ? *work_.draw->fragment_file : file;
  stage_options.entry_point = work_.draw->vertex_entry_point;
  AddStage(file, OptionsForFile(stage_options, file, fragment_file), Stage::kVertex);
  stage_options.entry_point = work_.draw->fragment_entry_point;
  if (compiled().ok())
    AddStage(fragment_file, OptionsForFile(stage_options, fragment_file, file), Stage::kFragment);
  if (compiled().ok() && &fragment_file != &file) {
    ReconcileNames(EntryPointOf(stages_.front()).resources,
                   stages_.back().reflection.entry_points.front().resources);
  }
  if (file.language == Language::kSpirv) return;  // Vulkan's rules are for the driver to apply.
  if (!compiled().ok() || file.language == Language::kMsl) return;
  std::vector<Diagnostic> mismatches = FindStageMismatches(
      file, options, work_.draw->vertex_entry_point, work_.draw->fragment_entry_point);
  if (mismatches.empty()) return;
  stages_.back() = {.status = Status::kRejected, .diagnostics = std::move(mismatches)};
}

void Execution::AddStage(const SourceFile& file, const Options& options, Stage stage) {
  const Result& result = stages_.emplace_back(CompileFor(device_.info(), file, options));
  lack_ = DescribeLack(device_.info(), MissingFeatures(result, options));
  if (!result.ok()) return;
  if (EntryPointOf(result).stage != stage) {
    constexpr std::array kStageNames = {"compute", "vertex", "fragment"};
    throw UsageError(Concat('\'', EntryPointOf(result).name, "' is not a ",
                            kStageNames[static_cast<size_t>(stage)], " entry point"));
  }
  const std::string lack = DescribeLack(device_.info(), result.reflection.features);
  if (!lack.empty()) throw runtime::Unsupported(lack);
}

Arguments Execution::NewArguments(const std::string& folder) const {
  return {device_, ListParameters(stages_), folder};
}

std::string Execution::Perform(const Arguments& arguments, ProgramVariables& variables) {
  if (work_.draw) {
    Draw(arguments);
    return {};
  }
  if (!variables) variables = std::make_shared<runtime::ProgramMemory::Variables>();
  return Dispatch(arguments, variables);
}

std::string Execution::Dispatch(const Arguments& arguments, const ProgramVariables& variables) {
  runtime::Launch launch = PlanLaunch(work_.grid, EntryPointOf(compiled()), device_.info().limits);
  launch.arguments = ResourcesOf(compiled(), arguments);
  if (!IsWgslOrWesl(file_.language) && file_.language != Language::kSpirv &&
      runtime::OutgrowsDescriptors(device_.info(), options_, EntryPointOf(compiled()), launch)) {
    options_.pointers = PointerMode::kAddresses;
    AddStage(file_, options_, Stage::kCompute);
    if (!compiled().ok()) throw runtime::Unsupported(FormatDiagnostics(compiled()));
  }
  const Result& stage = compiled();
  if (file_.language == Language::kMsl) RequireOffsetIsTaken(EntryPointOf(stage), launch);
  RequireSubgroupSize(EntryPointOf(stage), device_.info());
  RequireWorkgroupMemory(EntryPointOf(stage), launch, device_.info().limits.workgroup_memory);
  std::optional<runtime::PrintfBuffer> output;
  if (runtime::Prints(EntryPointOf(stage))) launch.printf_buffer = output.emplace(device_).range();

  program_ = device_.CreateProgram(stage.code, stage.reflection);
  memory_ = std::make_unique<runtime::ProgramMemory>(device_, stage.reflection, variables);
  memory_->Prepare(*program_, 0, launch);
  program_->Dispatch(0, launch);
  launch_ = std::move(launch);
  return output ? output->Take(stage.reflection) : "";
}

uint64_t Execution::TimeRepeat(const Arguments& arguments) {
  std::optional<runtime::PrintfBuffer> output;
  if (runtime::Prints(EntryPointOf(compiled())))
    launch_.printf_buffer = output.emplace(device_).range();
  arguments.Restore();
  device_.Wait(device_.Submit());
  const runtime::Timestamp start = device_.RecordTime();
  program_->Dispatch(0, launch_);
  const runtime::Timestamp end = device_.RecordTime();
  device_.Wait(device_.Submit());
  return std::max(*start, *end) - *start;
}

void Execution::Draw(const Arguments& arguments) {
  const Result& vertex = stages_.front();
  const Result& fragment = stages_.back();
  const auto vertex_program = device_.CreateProgram(vertex.code, vertex.reflection);
  const auto fragment_program = device_.CreateProgram(fragment.code, fragment.reflection);
  runtime::Drawing drawing = {
      .vertex = {vertex_program.get(), 0, ResourcesOf(vertex, arguments)},
      .fragment = {fragment_program.get(), 0, ResourcesOf(fragment, arguments)},
      .vertex_count = work_.draw->vertices,
      .instance_count = work_.draw->instances,
      .state = {.topology = work_.draw->topology}};
  AddVertexInputs(vertex, arguments, drawing);
  AddFrames(fragment, arguments, drawing);
  device_.Draw(drawing);
}

}  // namespace refract::host
