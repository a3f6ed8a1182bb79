#include "passes/debug/instrument.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "base/diagnostics.h"
#include "ir/analysis.h"
#include "ir/rewrite.h"
#include "passes/debug/print_and_assert.h"
#include "passes/debug/sanitizer.h"

namespace refract::passes {
namespace {

using namespace debug;

// Calls `emit(builder)` wherever an invocation ends, or loses the right to write memory.
template <typename Emit>
void AtEachEnd(ir::Module& module, std::span<const FunctionId> functions, Emit emit) {
  const auto before = [&](Builder& builder, InstId /*inst*/) { emit(builder); };
  for (const FunctionId id : functions) ir::ForEach(module, module[id], {Op::kDiscard}, before);
  for (const ir::EntryPoint& entry : module.entry_points) {
    ir::Function& function = module[entry.function];
    ir::ForEach(module, function, {Op::kReturn}, before);
    if (!ir::ReachesEnd(function, ir::Function::body())) continue;
    Builder builder(module, function);
    builder.SetSpan(function.span);
    emit(builder);
  }
}

// Returns the word of the buffer that follows those which the code keeps for faults.
uint32_t FindFirstRecord(const ir::Module& module, bool sanitizes, bool asserts) {
  if (!sanitizes) return asserts ? fault_layout::kUnwrittenRead : kPrintfHeaderWords;
  size_t parameters = 0;
  for (const ir::EntryPoint& entry : module.entry_points) {
    parameters = std::max(parameters, module[entry.function].parameters.size());
  }
  return fault_layout::kSizes + static_cast<uint32_t>(parameters);
}

}  // namespace

void Instrument(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (module.entry_points.empty()) return;
  // An array that an override sizes has no length yet to check an index against.
  if (options.sanitize && options.keep_overrides) {
    Refuse(DiagnosticCode::kInvalidOptions, {},
           "the sanitizer needs overrides to be baked, not kept");
  }
  std::vector<FunctionId> functions = module.functions;
  std::erase_if(functions, [&](FunctionId id) { return PrintAndAssert::IsStandIn(module[id]); });
  const std::vector<ir::CallGraph::Uses> reached = ir::CallGraph(module).OfEntryPoints();
  ReportBuffer buffer(module, diagnostics.sources());
  FaultSlot faults(buffer, fault_layout::kFirstFault);

  std::optional<Sanitizer> sanitizer;
  if (options.sanitize) {
    sanitizer.emplace(buffer, faults, functions);
    IdMap<FunctionId, std::optional<size_t>> entry_of;
    for (size_t index = 0; index < reached.size(); ++index) {
      entry_of[module.entry_points[index].function] = index;
      module.entry_points[index].strict_floats = true;
    }
    for (const FunctionId id : functions) {
      const std::optional<size_t> index = entry_of.Get(id);
      sanitizer->CheckFunction(id, index ? &module.entry_points[*index] : nullptr,
                               index ? &reached[*index] : nullptr);
    }
  }

  PrintAndAssert calls(buffer, faults, options);
  for (const FunctionId id : functions) {
    ir::ForEach(module, module[id], {Op::kCall}, [&](Builder& builder, InstId call) {
      const FunctionId callee = builder.function().operand(call, 0).function();
      if (PrintAndAssert::IsStandIn(module[callee])) calls.Replace(builder, call);
    });
  }

  for (const ir::EntryPoint& entry : module.entry_points) {
    Builder builder(module, module[entry.function]);
    builder.MoveToStart(ir::Function::body());
    builder.SetSpan(builder.function().span);
    buffer.BeginEntryPoint(builder, entry);
  }
  AtEachEnd(module, functions, [&](Builder& builder) {
    faults.Publish(builder);
    if (sanitizer) sanitizer->End(builder);
  });
  ir::Prune(module);
  buffer.Finish(FindFirstRecord(module, options.sanitize, faults.is_used()), options.target);
}

bool IfInstrumented(const ir::Module& module, const Options& options) {
  return options.sanitize || std::ranges::any_of(module.functions, [&](FunctionId id) {
           return PrintAndAssert::IsStandIn(module[id]);
         });
}

}  // namespace refract::passes
