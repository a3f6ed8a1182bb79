#include "backend/spirv/passes/spill_indexed_values.h"

#include <utility>

#include "base/memoize.h"
#include "ir/rewrite.h"
#include "passes/common/add_table.h"
#include "passes/legalize/expand_ops.h"

namespace refract::spirv {
namespace {

using Tables = IdMap<ir::ConstantId, ir::GlobalId>;

// Spills the values of one function.
class Spiller {
 public:
  Spiller(ir::Module& module, ir::Function& function, Tables& tables, Budget& accesses)
      : module_(module), function_(function), tables_(tables), accesses_(accesses) {}

  void Run() {
    ir::ForEach(module_, function_, {Op::kExtract}, [&](ir::Builder& builder, InstId inst) {
      if (!NeedsPointer(builder, inst)) return;
      const Value pointer = PointerTo(builder, inst);
      function_.Rewrite(inst, Op::kLoad, {pointer});
      pointers_[inst] = pointer;
    });
  }

 private:
  bool NeedsPointer(const ir::Builder& builder, InstId extract) const {
    const ir::Type composite = builder.TypeInfo(function_.operand(extract, 0));
    if (composite.is_vector()) return false;
    const auto index = module_.IntegerOf(function_.operand(extract, 1));
    return !index || *index < 0 || std::cmp_greater_equal(*index, composite.count);
  }

  // Returns a pointer to memory that holds the value for as long as the value is in scope. An
  // element of a composite uses the composite's memory.
  Value PointerTo(ir::Builder& builder, Value value) {
    if (value.constant()) return Table(value.constant(), builder.span());
    const InstId inst = value.inst();
    if (pointers_[inst]) return pointers_[inst];
    if (function_.op(inst) != Op::kExtract) return pointers_[inst] = Spill(inst);
    const Value whole = PointerTo(builder, function_.operand(inst, 0));
    accesses_.Spend(1, builder.span());
    return builder.Emit(Op::kAccess, {whole, function_.operand(inst, 1)});
  }

  Value Spill(InstId inst) {
    ir::Builder builder(module_, function_);
    if (function_.op(inst) == Op::kParameter) {
      builder.MoveToStart(ir::Function::body());
    } else {
      builder.MoveAfter(inst);
    }
    return builder.Var(function_[inst].type, inst);
  }

  Value Table(ir::ConstantId constant, Span span) {
    return Memoize(tables_, constant,
                   [&] { return passes::AddTable(module_, ir::Space::kPrivate, constant, span); });
  }

  ir::Module& module_;
  ir::Function& function_;
  Tables& tables_;
  Budget& accesses_;
  IdMap<InstId, Value> pointers_;
};

}  // namespace

void SpillIndexedValues(ir::Module& module) {
  Tables tables;
  Budget accesses = passes::kExpansionBudget;
  for (const ir::FunctionId id : module.functions) {
    Spiller(module, module[id], tables, accesses).Run();
  }
}

}  // namespace refract::spirv
