#include "frontend/wgsl/check/aliasing.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/sort.h"

namespace refract::wgsl {
namespace {

bool Conflict(Usage a, Usage b) { return a != kUnused && b != kUnused && ((a | b) & kWrites) != 0; }

// Encodes a global and a read or a write of it as one number.
uint32_t LabelOf(VariableId global, Usage usage) {
  return (2 * global.index()) + (usage == kWrites ? 1 : 0);
}

}  // namespace

void AliasAnalysis::NoteUse(DeclarationId function, VariableId root, Usage usage) {
  const Variable& variable = ast_[root];
  if (variable.is_global) {
    global_uses_.push_back({function, root, usage});
  } else if (variable.kind == VariableKind::kParameter) {
    parameter_usage_[root] = static_cast<Usage>(parameter_usage_.Get(root) | usage);
  }
}

void AliasAnalysis::NoteCall(DeclarationId caller, DeclarationId callee, Operands arguments) {
  calls_.push_back({caller, callee});
  const std::span<const VariableId> parameters = ast_[ast_[callee].members];
  for (size_t i = 0; i < arguments.size(); ++i) {
    const VariableId root = arguments[i].root;
    if (!root) continue;
    const Usage usage = parameter_usage_.Get(parameters[i]);
    NoteUse(caller, root, usage);
    if (ast_[root].is_global) global_arguments_.push_back({callee, root, usage, arguments[i].span});

    Passed& passed = passed_[root];
    if (passed.call != calls_.size()) passed = {.call = calls_.size()};
    const Span other = (usage & kWrites) != 0 ? passed.first_use : passed.first_write;
    if (usage != kUnused && other) {
      Report(arguments[i].span, root, callee, "through another argument");
      diagnostics_.Note(other, "the other argument is here");
    }
    if (usage != kUnused && !passed.first_use) passed.first_use = arguments[i].span;
    if ((usage & kWrites) != 0 && !passed.first_write) passed.first_write = arguments[i].span;
  }
}

void AliasAnalysis::Finish(std::span<const DeclarationId> order) {
  if (global_arguments_.empty()) return;
  ReachableLabels<DeclarationId, uint32_t> uses = FindUses(order);
  Sort(global_arguments_, [](const auto& a, const auto& b) {
    return std::pair(a.callee, a.span.begin) < std::pair(b.callee, b.span.begin);
  });
  DeclarationId callee;
  std::vector<uint32_t> labels;
  for (const GlobalArgument& argument : global_arguments_) {
    if (std::exchange(callee, argument.callee) != argument.callee) labels = uses.From(callee);
    const auto conflicts = [&](Usage usage) {
      return Conflict(argument.usage, usage) &&
             std::binary_search(labels.begin(), labels.end(), LabelOf(argument.global, usage));
    };
    if (conflicts(kReads) || conflicts(kWrites)) {
      Report(argument.span, argument.global, callee, "directly or in a function that it calls");
    }
  }
}

// Finds how each function uses the globals that are passed by pointer anywhere in the module.
ReachableLabels<DeclarationId, uint32_t> AliasAnalysis::FindUses(
    std::span<const DeclarationId> order) const {
  ReachableLabels<DeclarationId, uint32_t> uses;
  auto use = global_uses_.begin();
  auto call = calls_.begin();
  for (const DeclarationId id : order) {
    std::vector<uint32_t> labels;
    for (; use != global_uses_.end() && use->function == id; ++use) {
      if (passed_.Get(use->global).call == 0) continue;
      for (const Usage usage : {kReads, kWrites}) {
        if ((use->usage & usage) != 0) labels.push_back(LabelOf(use->global, usage));
      }
    }
    std::vector<DeclarationId> callees;
    for (; call != calls_.end() && call->caller == id; ++call) callees.push_back(call->callee);
    uses.Add(id, labels, callees);
  }
  return uses;
}

void AliasAnalysis::Report(Span span, VariableId root, DeclarationId callee,
                           std::string_view other_way) {
  diagnostics_.Error(span, Concat("this pointer aliases '", names_[ast_[root].name], "', which '",
                                  names_[ast_[callee].name], "' also uses ", other_way,
                                  ", and one of the uses is a write"));
}

}  // namespace refract::wgsl
