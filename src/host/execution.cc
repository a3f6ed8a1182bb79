#include "host/execution.h"

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <utility>

#include "base/concat.h"
#include "base/language.h"
#include "host/array_elements.h"
#include "host/build.h"
#include "host/drawing.h"
#include "host/errors.h"
#include "host/fit_kernel.h"
#include "host/text.h"
#include "host/timing.h"
#include "host/traps.h"
#include "host/wgsl_outline.h"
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

// Returns the error, if all that is wrong is that the target lacks something: in the chosen version
// of GLSL, or for a kernel that becomes a shader.
std::string DescribeTargetLack(const Result& result, Language language) {
  const auto error = std::ranges::find(result.diagnostics, Severity::kError, &Diagnostic::severity);
  if (error == result.diagnostics.end()) return {};
  if (result.target == Target::kGlsl && error->code == DiagnosticCode::kTargetVersion)
    return error->message;
  for (const std::string_view lack : {"WGSL has no ", "HLSL has no ", "GLSL ES has no "}) {
    if (language == Language::kOpenCl && error->message.find(lack) != std::string::npos)
      return error->message;
  }
  return {};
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
    const runtime::Argument* value = arguments.Find(resource.name);
    if (value == nullptr && resource.part && resource.part->element != 0) {
      // An array may have thousands of elements, so those that are not given repeat the first.
      const auto first = std::ranges::find_if(entry_point.resources, [&](const Resource& other) {
        return other.binding == resource.binding && other.kind == resource.kind;
      });
      value = arguments.Find(first->name);
      if (value == nullptr && &*first != &resource) continue;  // The error names only the first.
    }
    if (value != nullptr) {
      values.push_back(*value);
    } else {
      Append(missing, missing.empty() ? "'" : ", '", resource.name, '\'');
    }
  }
  if (missing.empty()) return values;
  throw UsageError(Concat('\'', entry_point.name, "' needs an argument for ", missing));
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

// The stages of a WebGPU pipeline share its bindings, whichever files they are in.
void RequireSameKinds(const std::vector<Resource>& vertex, const std::vector<Resource>& fragment) {
  for (const Resource& resource : fragment) {
    const auto other = std::ranges::find(vertex, resource.binding, &Resource::binding);
    if (!resource.binding || other == vertex.end() || other->kind == resource.kind) continue;
    throw UsageError(Concat("the vertex stage's '", other->name, "' and the fragment stage's '",
                            resource.name, "' are both at ", resource.binding->group, ':',
                            resource.binding->binding, ", but are different kinds of resource"));
  }
}

// Without --depth-range, the code clamps frag_depth to the default viewport's range.
void RequireDepthRange(const EntryPoint& fragment, const runtime::DrawState& state) {
  const runtime::Viewport viewport = state.viewport.value_or(runtime::Viewport());
  if (fragment.depth_clamp != DepthClamp::kZeroToOne) return;
  if (viewport.min_depth == 0 && viewport.max_depth == 1) return;
  throw UsageError(Concat('\'', fragment.name,
                          "' writes frag_depth, so this viewport needs the option --depth-range, "
                          "and its two depths in the argument viewport.depth_range"));
}

}  // namespace

std::vector<std::string> Work::Paths() const {
  std::vector<std::string> paths = {draw ? draw->vertex.path : path};
  if (draw && draw->fragment) paths.push_back(draw->fragment->path);
  std::erase(paths, "");
  return paths;
}

Execution::Execution(runtime::Device& device, const SourceFile& file, const Options& options,
                     Work work)
    : device_(device),
      file_(FileAt(work.draw ? work.draw->vertex.path : work.path, &file)),
      options_(options),
      work_(std::move(work)) {
  if (work_.grid.offset.value_or(runtime::Extent{}) != runtime::Extent{}) {
    if (IsWgslOrWesl(file_.language)) throw UsageError("WGSL has no global offset");
    if (file_.language == Language::kSpirv) throw UsageError("SPIR-V has no global offset");
    if (device.info().target == Target::kMsl && options.msl_zero_global_offset)
      throw UsageError("the kernel is compiled for a global offset of zero");
  }
  if (!work_.draw) {
    AddStage(file_, options, Stage::kCompute);
    return;
  }
  if (!device.info().can_draw) throw runtime::Unsupported("this driver cannot draw");
  const DrawCall& draw = *work_.draw;
  AddDrawStages(draw.fragment
                    ? FileAt(draw.fragment->path, draw.fragment_file ? draw.fragment_file : &file)
                    : file_);
}

const SourceFile& Execution::FileAt(const std::string& path, const SourceFile* by_default) {
  if (path.empty()) return *by_default;
  if (!other_files_.contains(path)) other_files_.emplace(path, LoadSource(path));
  return other_files_.at(path);
}

void Execution::AddDrawStages(const SourceFile& fragment_file) {
  const DrawCall& draw = *work_.draw;
  Options options = options_;
  if (draw.state.topology == runtime::Topology::kPoints) options.write_point_size = true;
  options.entry_point = draw.vertex.entry_point;
  AddStage(file_, OptionsForFile(options, file_, fragment_file), Stage::kVertex);
  if (!compiled().ok() || !draw.fragment) return;
  options.entry_point = draw.fragment->entry_point;
  AddStage(fragment_file, OptionsForFile(options, fragment_file, file_), Stage::kFragment);
  if (!compiled().ok()) return;
  // OpenGL links only stages of one version, and a stage may have chosen the desktop's.
  if (stages_.front().reflection.glsl.version != stages_.back().reflection.glsl.version) {
    options_.glsl_version = GlslVersion::k450;
    stages_.clear();
    inputs_.clear();
    return AddDrawStages(fragment_file);
  }

  const EntryPoint& vertex = EntryPointOf(stages_.front());
  EntryPoint& fragment = stages_.back().reflection.entry_points.front();
  if (&fragment_file != &file_) ReconcileNames(vertex.resources, fragment.resources);
  // Other languages have their own rules, which are for the driver to apply.
  if (!IsWgslOrWesl(file_.language) || !IsWgslOrWesl(fragment_file.language)) return;
  if (options.bindings.empty()) RequireSameKinds(vertex.resources, fragment.resources);
  RequireDepthRange(fragment, draw.state);
  std::vector<Diagnostic> mismatches = FindStageMismatches(
      stages_.front().reflection, stages_.back().reflection, fragment_file, options_);
  if (mismatches.empty()) return;
  stages_.back() = {.status = Status::kRejected, .diagnostics = std::move(mismatches)};
}

void Execution::AddStage(const SourceFile& file, Options options, Stage stage) {
  // WebGPU's vertex stage can write no buffer, so it could not report a fault.
  if (stage == Stage::kVertex && device_.info().target == Target::kWgsl) options.sanitize = false;
  // DescribeTrap needs the lines of the code as they are without #line directives.
  if (device_.info().target == Target::kMsl && device_.info().is_cpu) options.source_lines = false;
  inputs_.emplace_back(&file, options);
  Result& result = stages_.emplace_back(CompileFor(device_.info(), file, options));
  ListArrayElements(result.reflection);
  lack_ = DescribeLack(device_.info(), MissingFeatures(result, options));
  if (const std::string lack = DescribeTargetLack(result, file.language); !lack.empty())
    lack_ = lack;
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
  return {device_, ListParameters(stages_, work_.draw ? &*work_.draw : nullptr), folder};
}

runtime::Reports Execution::Perform(const Arguments& arguments, ProgramVariables& variables) {
  if (!variables) variables = std::make_shared<runtime::ProgramMemory::Variables>();
  std::optional<runtime::Trapped> trap;
  try {
    work_.draw ? Draw(arguments) : Dispatch(arguments, variables);
  } catch (const runtime::Trapped& caught) {
    trap = caught;
  }
  runtime::Reports reports;
  for (runtime::ReportBuffer& buffer : report_buffers_) buffer.AppendTo(reports);
  report_buffers_.clear();
  if (!trap || !reports.faults.empty()) return reports;
  const size_t stage = work_.draw && trap->stage() == Stage::kVertex ? 0 : stages_.size() - 1;
  reports.faults =
      DescribeTrap(*trap, device_.info(), *inputs_[stage].first, inputs_[stage].second);
  return reports;
}

runtime::BufferRange Execution::AddReportBuffer(const Result& stage,
                                                const runtime::Launch& launch) {
  if (!runtime::Prints(EntryPointOf(stage))) return {};
  return report_buffers_.emplace_back(device_, stage.reflection, EntryPointOf(stage), launch)
      .range();
}

void Execution::Dispatch(const Arguments& arguments, const ProgramVariables& variables) {
  runtime::Launch launch = PlanLaunch(work_.grid, EntryPointOf(compiled()), device_.info().limits);
  launch.arguments = ResourcesOf(compiled(), arguments);
  if (!IsWgslOrWesl(file_.language) && file_.language != Language::kSpirv &&
      FitKernel(device_.info(), EntryPointOf(compiled()), launch, options_)) {
    AddStage(file_, options_, Stage::kCompute);
    if (!compiled().ok()) throw runtime::Unsupported(FormatDiagnostics(compiled()));
  }
  const Result& stage = compiled();
  if (file_.language == Language::kMsl) RequireOffsetIsTaken(EntryPointOf(stage), launch);
  RequireSubgroupSize(EntryPointOf(stage), device_.info());
  RequireWorkgroupMemory(EntryPointOf(stage), launch, device_.info().limits.workgroup_memory);
  launch.printf_buffer = AddReportBuffer(stage, launch);

  program_ = device_.CreateProgram(stage.code, stage.reflection);
  memory_ = std::make_unique<runtime::ProgramMemory>(device_, stage.reflection, variables);
  memory_->Prepare(*program_, 0, launch);
  // The sanitizer must not take the launch that sets up the program for a part of this one.
  if (runtime::FindHidden(EntryPointOf(stage), HiddenArgument::Kind::kProgramSetup) != nullptr) {
    launch.printf_buffer = AddReportBuffer(stage, launch);
  }
  program_->Dispatch(0, launch);
  launch_ = std::move(launch);
}

std::vector<uint64_t> Execution::Time(const Arguments& arguments) {
  if (work_.draw) {
    std::vector<uint64_t> times;
    Draw(arguments, [&](const std::function<void()>& draw) {
      draw();  // A driver may finish compiling a pipeline when it is first used.
      times = TimeRepeats(device_, [&] { arguments.Restore(); }, draw);
    });
    if (times.empty()) throw runtime::Unsupported("this driver cannot time a draw");
    return times;
  }
  const auto prepare = [&] {
    report_buffers_.clear();
    launch_.printf_buffer = AddReportBuffer(compiled(), launch_);
    arguments.Restore();
  };
  return TimeRepeats(device_, prepare, [&] { program_->Dispatch(0, launch_); });
}

void Execution::Draw(const Arguments& arguments, decltype(runtime::Drawing::repeat) repeat) {
  std::array<runtime::Drawing::Shader, 2> shaders;
  std::array<std::unique_ptr<runtime::Program>, 2> programs;
  for (size_t index = 0; index < stages_.size(); ++index) {
    const Result& stage = stages_[index];
    programs[index] = device_.CreateProgram(stage.code, stage.reflection);
    shaders[index] = {programs[index].get(), 0, ResourcesOf(stage, arguments)};
    shaders[index].printf_buffer = AddReportBuffer(stage, {});
  }
  runtime::Drawing drawing = PlanDrawing(*work_.draw, stages_, arguments);
  drawing.vertex = std::move(shaders[0]);
  drawing.fragment = std::move(shaders[1]);
  drawing.repeat = std::move(repeat);
  device_.Draw(drawing);
}

}  // namespace refract::host
