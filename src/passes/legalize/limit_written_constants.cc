#include "passes/legalize/limit_written_constants.h"

#include <algorithm>
#include <cstdint>

#include "base/budget.h"

namespace refract::passes {
namespace {

// A constant of up to this many elements is not counted, since its text is in proportion to the
// source that mentions it.
constexpr uint64_t kFewElements = 32;

}  // namespace

void LimitWrittenConstants(ir::Module& module) {
  IdMap<ir::ConstantId, uint64_t> elements;  // Each composite's elements, at any depth.
  bool any_is_large = false;
  for (uint32_t index = 0; index < module.constants.size(); ++index) {
    const ir::ConstantId id(index);
    const uint32_t count = module.constants[id].operand_count;
    if (count == 0) continue;
    uint64_t total = count;
    for (uint32_t i = 0; i < count; ++i) {
      total += elements.Get(module.constants.Operand(id, i).constant());
    }
    elements[id] = std::min(total, limits::kMaxWrittenElements + 1);
    any_is_large |= total > kFewElements;
  }
  if (!any_is_large) return;

  Budget budget(limits::kMaxWrittenElements,
                "written out, the constant arrays and structs have more elements");
  const auto write = [&](ir::Value value, Span span, uint64_t times) {
    const uint64_t count = elements.Get(value.constant());
    if (count > kFewElements) budget.Spend(count * times, span);
  };
  for (const ir::GlobalId id : module.globals) {
    // Each entry point may define its own copy of a private variable.
    const bool is_private = module.types[module[id].type].space == ir::Space::kPrivate;
    write(module[id].initializer, module[id].span, is_private ? module.entry_points.size() : 1);
  }
  for (const ir::FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    for (const ir::InstId inst : function.AllInsts()) {
      for (const ir::Value operand : function.operands(inst)) {
        write(operand, function.span_of(inst), 1);
      }
    }
  }
}

}  // namespace refract::passes
