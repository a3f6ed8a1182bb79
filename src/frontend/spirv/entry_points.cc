#include "frontend/spirv/entry_points.h"

#include <algorithm>
#include <map>
#include <set>

#include "frontend/spirv/function_reader.h"
#include "frontend/spirv/stage_io.h"

namespace refract::spirv_reader {
namespace {

Stage StageOf(const Instruction& entry) {
  if (entry[0] == spv::ExecutionModelGLCompute) return Stage::kCompute;
  if (entry[0] == spv::ExecutionModelVertex) return Stage::kVertex;
  if (entry[0] == spv::ExecutionModelFragment) return Stage::kFragment;
  entry.Unsupported("the execution model ", Spell(Kind::kExecutionModel, entry[0]));
}

void ApplyMode(Context& context, const Instruction& mode, ir::EntryPoint& entry,
               StageInterface& interface) {
  Translator t(context);
  t.Begin(mode);
  switch (mode[1]) {
    case spv::ExecutionModeLocalSize:
    case spv::ExecutionModeLocalSizeId:
      for (size_t axis = 0; axis < 3 && entry.stage == Stage::kCompute; ++axis) {
        const bool is_literal = mode[1] == spv::ExecutionModeLocalSize;
        entry.workgroup_size[axis] =
            t.U32(is_literal ? mode[2 + axis] : t.ConstantOperand(2 + axis));
      }
      break;
    case spv::ExecutionModeEarlyFragmentTests:
      entry.early_tests = entry.stage == Stage::kFragment;
      break;
    case spv::ExecutionModeDepthLess:
      interface.depth_role = ir::OutputRole::kDepthLess;
      break;
    case spv::ExecutionModeDepthGreater:
      interface.depth_role = ir::OutputRole::kDepthGreater;
      break;
    case spv::ExecutionModeSignedZeroInfNanPreserve:
      entry.strict_floats = true;
      break;
    case spv::ExecutionModeOriginUpperLeft:
    case spv::ExecutionModeDepthReplacing:
    case spv::ExecutionModeDepthUnchanged:
    // The SPIR-V writer asks for this one wherever the device has it.
    case spv::ExecutionModeSubgroupUniformControlFlowKHR:
      break;
    default:
      mode.Unsupported("the execution mode ", Spell(Kind::kExecutionMode, mode[1]));
  }
}

// A constant that is decorated as the workgroup size overrules the execution mode.
void SettleWorkgroupSize(Context& context, const Instruction& definition, ir::EntryPoint& entry) {
  uint64_t invocations = 1;
  for (uint32_t axis = 0; axis < 3; ++axis) {
    Value& side = entry.workgroup_size[axis];
    if (context.workgroup_size) side = context.module.Element(context.workgroup_size, axis);
    invocations *= context.module.IntegerOf(side).value_or(0);
    if (invocations == 0) definition.Reject("it needs a workgroup size that is not 0");
    RequireWithin(invocations, UINT32_MAX, "a workgroup has more invocations", definition.span);
  }
}

using Modes = std::map<Word, std::vector<const Instruction*>>;  // By the id of the function.

ir::EntryPoint ReadEntryPoint(Context& context, const Entry& chosen, const Modes& modes) {
  const Instruction& definition = *chosen.definition;
  const Instruction& function =
      context.listing.Definition(definition[1], spv::OpFunction, definition);
  if (context.types.Find(function.type, function).op != spv::OpTypeVoid ||
      context.listing[function.index + 1].op == spv::OpFunctionParameter) {
    definition.Reject("its function has parameters or a result");
  }
  ir::EntryPoint entry = {.name = context.NameFor(chosen.name), .stage = StageOf(definition)};
  StageInterface interface = {&definition, chosen.listed};
  if (const auto found = modes.find(function.result); found != modes.end()) {
    for (const Instruction* mode : found->second) ApplyMode(context, *mode, entry, interface);
  }
  if (entry.stage == Stage::kCompute) SettleWorkgroupSize(context, definition, entry);

  constexpr uint64_t kStepsForEach = 256;  // The back ends do much for each entry point.
  context.Spend(kStepsForEach, definition);
  ir::Function translated;
  translated.name = entry.name;
  entry.function = context.module.AddFunction(std::move(translated));
  // What a fragment's position means depends on the entry point, so those share no functions.
  const uint32_t family =
      entry.stage == Stage::kFragment ? 2 + definition.index : static_cast<uint32_t>(entry.stage);
  FunctionReader(context, function, entry.function, entry.stage, family)
      .Read({}, /*is_entry_point=*/true);
  ConnectStage(context, entry, interface);
  return entry;
}

}  // namespace

std::vector<Entry> ChooseEntries(const Context& context) {
  std::vector<Entry> entries;
  std::set<std::string> names;
  for (const Instruction& inst : context.listing.declarations()) {
    if (inst.op != spv::OpEntryPoint) continue;
    size_t position = 2;
    std::string name = inst.TakeString(position);
    RequireWithin(name.size(), spirv_limits::kMaxNameBytes, "this name has more bytes", inst.span);
    // Only the stage need tell two entry points apart in SPIR-V, but our options go by the name.
    if (names.contains(name)) Append(name, '_', Spell(Kind::kExecutionModel, inst[0]));
    if (name.empty() || !names.insert(name).second) inst.Reject("it needs a name of its own");
    entries.push_back({&inst, std::move(name), inst.operands.subspan(position)});
  }
  if (entries.empty()) {
    Refuse(DiagnosticCode::kInvalidProgram, context.listing.start(),
           "the module has no entry point");
  }
  const auto named = std::ranges::find(entries, context.options.entry_point, &Entry::name);
  if (named != entries.end()) entries = {Entry(*named)};
  for (const Entry& entry : entries) StageOf(*entry.definition);
  return entries;
}

void ReadEntryPoints(Context& context, std::span<const Entry> entries) {
  Modes modes;
  for (const Instruction& inst : context.listing.declarations()) {
    if (inst.op == spv::OpExecutionMode || inst.op == spv::OpExecutionModeId) {
      modes[inst[0]].push_back(&inst);
    }
  }
  std::vector<ir::EntryPoint>& entry_points = context.module.entry_points;
  for (const Entry& entry : entries) entry_points.push_back(ReadEntryPoint(context, entry, modes));
  // Under fast maths, a test for a NaN is always false.
  for (ir::EntryPoint& entry : entry_points) entry.strict_floats |= context.tests_for_nan;
}

}  // namespace refract::spirv_reader
