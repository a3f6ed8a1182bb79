#include "frontend/wgsl/check/aliasing.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"

namespace refract::wgsl {
namespace {

bool Conflict(Usage a, Usage b) { return a != kUnused && b != kUnused && ((a | b) & kWrites) != 0; }

// For up to 64 globals, a bit each.
struct UsageSets {
  uint64_t reads = 0;
  uint64_t writes = 0;

  Usage Of(uint64_t bit) const {
    return static_cast<Usage>(((reads & bit) != 0 ? kReads : 0) |
                              ((writes & bit) != 0 ? kWrites : 0));
  }
};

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
    for (size_t earlier = 0; earlier < i; ++earlier) {
      if (arguments[earlier].root != root ||
          !Conflict(usage, parameter_usage_.Get(parameters[earlier]))) {
        continue;
      }
      Report(arguments[i].span, root, callee, "through another argument");
      diagnostics_.Note(arguments[earlier].span, "the other argument is here");
      break;
    }
  }
}

void AliasAnalysis::Finish() {
  std::sort(global_arguments_.begin(), global_arguments_.end(), [](const auto& a, const auto& b) {
    return std::pair(a.global, a.span.begin) < std::pair(b.global, b.span.begin);
  });
  // The globals go in batches, as many at once as a word has bits.
  for (auto first = global_arguments_.begin(); first != global_arguments_.end();) {
    IdMap<VariableId, uint64_t> bits;
    uint64_t next_bit = 1;
    auto last = first;
    for (; last != global_arguments_.end(); ++last) {
      if (bits.Get(last->global) != 0) continue;
      if (next_bit == 0) break;
      bits[last->global] = std::exchange(next_bit, next_bit << 1);
    }
    CheckGlobalArguments({first, last}, bits);
    first = last;
  }
}

void AliasAnalysis::CheckGlobalArguments(std::span<const GlobalArgument> arguments,
                                         const IdMap<VariableId, uint64_t>& bits) {
  IdMap<DeclarationId, UsageSets> sets(ast_.declarations.size());
  for (const GlobalUse& use : global_uses_) {
    if ((use.usage & kReads) != 0) sets[use.function].reads |= bits.Get(use.global);
    if ((use.usage & kWrites) != 0) sets[use.function].writes |= bits.Get(use.global);
  }
  for (const auto [caller, callee] : calls_) {
    sets[caller].reads |= sets[callee].reads;
    sets[caller].writes |= sets[callee].writes;
  }
  for (const GlobalArgument& argument : arguments) {
    if (Conflict(argument.usage, sets[argument.callee].Of(bits.Get(argument.global)))) {
      Report(argument.span, argument.global, argument.callee,
             "directly or in a function that it calls");
    }
  }
}

void AliasAnalysis::Report(Span span, VariableId root, DeclarationId callee,
                           std::string_view other_way) {
  diagnostics_.Error(span, Concat("this pointer aliases '", names_[ast_[root].name], "', which '",
                                  names_[ast_[callee].name], "' also uses ", other_way,
                                  ", and one of the uses is a write"));
}

}  // namespace refract::wgsl
