#include "runtime/metal_cpu/program.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "base/concat.h"
#include "runtime/metal_cpu/compiler.h"
#include "runtime/metal_cpu/function_constants.h"
#include "runtime/metal_cpu/system_errors.h"
#include "runtime/metal_cpu/translation.h"

namespace refract::runtime::metal_cpu {
namespace {

void CheckThreadgroupSize(const Function& kernel, const Extent& size) {
  const uint64_t threads = uint64_t{size[0]} * size[1] * size[2];
  const uint32_t limit =
      std::min(kernel.max_threads.value_or(UINT32_MAX), kMaxThreadsInThreadgroup);
  if (threads == 0 || threads > limit) {
    throw DriverError(Concat("'", kernel.name, "' takes from 1 to ", limit,
                             " threads in a threadgroup, not ", threads));
  }
}

void FillInTypes(const abi::Launcher& launcher, Function& function) {
  if (launcher.describe == nullptr) return;
  std::vector<abi::ValueType> inputs(function.inputs.size());
  std::vector<abi::ValueType> outputs(function.outputs.size());
  launcher.describe(inputs.data(), outputs.data());
  for (size_t at = 0; at < inputs.size(); ++at) function.inputs[at].type = inputs[at];
  for (size_t at = 0; at < outputs.size(); ++at) function.outputs[at].type = outputs[at];
}

}  // namespace

CpuProgram::CpuProgram(const std::string& compiler, std::string msl, Reflection reflection)
    : msl_(std::move(msl)), reflection_(std::move(reflection)) {
  Translation translation = Translate(SetFunctionConstants(msl_, reflection_.overrides));
  library_ = Compile(compiler, translation);
  exports_ = library_->Find<const abi::Exports>("refract_program");
  functions_ = std::move(translation.functions);
  for (size_t index = 0; index < functions_.size(); ++index) {
    FillInTypes(exports_->launchers[index], functions_[index]);
  }
}

void CpuProgram::Dispatch(size_t entry_point, const Launch& launch) {
  const EntryPoint& reflected = reflection_.entry_points.at(entry_point);
  const Function& kernel = FunctionOf(reflected, Stage::kCompute);
  CheckThreadgroupSize(kernel, launch.workgroup_size);
  AsDriver([&] { Run(reflected, kernel, launch, RunGrid); });
}

const Function& CpuProgram::FunctionOf(const EntryPoint& entry_point, Stage stage) const {
  const auto found = std::ranges::find(functions_, entry_point.target_name, &Function::name);
  if (found != functions_.end() && found->stage == stage) return *found;
  const std::string_view kind = stage == Stage::kCompute  ? "kernel"
                                : stage == Stage::kVertex ? "vertex function"
                                                          : "fragment function";
  throw DriverError(Concat("the MSL has no ", kind, " named '", entry_point.target_name, "'"));
}

void CpuProgram::Run(const EntryPoint& entry_point, const Function& function, const Launch& launch,
                     const std::function<void(const BoundFunction&)>& work) const {
  const Arguments arguments(function, reflection_, entry_point, launch);
  const std::optional<Trap> trap = RunInChildProcess([&] {
    BoundFunction bound = {.code = exports_->launchers[&function - functions_.data()].run,
                           .context = *exports_->context = arguments.context(),
                           .threadgroup_memory = arguments.ThreadgroupMemory(),
                           .writable_memory = arguments.WritableMemory()};
    std::ranges::copy(launch.workgroup_count, bound.context.group_count);
    std::ranges::copy(launch.workgroup_size, bound.context.group_size);
    bound.threadgroup_memory.push_back(
        std::as_writable_bytes(std::span(exports_->variables_begin, exports_->variables_end)));
    work(bound);
  });
  if (trap) throw Explain(entry_point, *trap, arguments);
  if (const std::optional<std::string> stray = arguments.FindStrayWrite()) {
    throw Explain(entry_point, {.what = *stray}, arguments);
  }
  arguments.WriteBack();
}

Trapped CpuProgram::Explain(const EntryPoint& entry_point, const Trap& trap,
                            const Arguments& arguments) const {
  const std::string start = Concat("metal-cpu trapped '", entry_point.name, "': ");
  if (trap.faulting_address) {
    return Trapped(entry_point.stage,
                   start + arguments.ExplainFault(*trap.faulting_address).value_or(trap.what));
  }
  if (trap.file != kProgramName) return Trapped(entry_point.stage, start + trap.what);
  std::string_view line = msl_;
  for (uint32_t number = 1; number < trap.line; ++number) line.remove_prefix(line.find('\n') + 1);
  return Trapped(
      entry_point.stage, start + trap.what, trap.line,
      Concat(", in line ", trap.line, " of the MSL:\n", line.substr(0, line.find('\n'))));
}

}  // namespace refract::runtime::metal_cpu
