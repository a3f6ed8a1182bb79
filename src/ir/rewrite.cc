#include "ir/rewrite.h"

#include <utility>

#include "ir/analysis.h"

namespace refract::ir {

void CloneBlock(Builder& builder, const Function& source, BlockId block,
                IdMap<InstId, Value>& copies) {
  Function& target = builder.function();
  // List the instructions first, because the copies may be added to this same block.
  SmallVector<InstId, 32> originals;
  for (const InstId inst : source.Insts(block)) originals.push_back(inst);

  for (const InstId inst : originals) {
    ValueList operands = source.operands(inst);
    for (Value& operand : operands) {
      if (const Value copy = copies.Get(operand.inst())) operand = copy;
    }
    builder.SetSpan(source.span_of(inst));
    const Inst record = source[inst];
    const InstId copy = builder.Emit(record.op, record.type, operands, record.flags).inst();
    target.SetName(copy, source.name_of(inst));
    if (const uint32_t alignment = source.alignment_of(inst)) target.SetAlignment(copy, alignment);
    if (const uint32_t count = source.unroll_count_of(inst)) target.SetUnrollCount(copy, count);
    copies[inst] = copy;
    for (const BlockId nested : source.blocks(inst)) {
      const BlockId nested_copy =
          builder.AddCase(copy, source.labels(nested), source[nested].is_default);
      builder.Within(nested_copy, [&] { CloneBlock(builder, source, nested, copies); });
    }
  }
}

void Prune(Module& module) {
  CallGraph::Reach reach = CallGraph(module).From(EntryFunctions(module));
  module.functions = std::move(reach.functions);
  module.globals = std::move(reach.globals);
}

}  // namespace refract::ir
