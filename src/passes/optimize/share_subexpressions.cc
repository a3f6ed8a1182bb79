#include "passes/optimize/share_subexpressions.h"

#include <array>
#include <map>
#include <tuple>

#include "ir/op_table.h"

namespace refract::passes {
namespace {

using enum ir::Category;

constexpr ir::OpSet kShared = ir::OpsIn(kConversion, kArithmetic, kLogic, kShift, kComparison,
                                        kBits, kMath, kTranscendental, kVector, kMatrix, kPacking);
// We only note which of these are equal, so that we can compare the instructions that use them.
constexpr ir::OpSet kCompared = kShared | ir::OpsIn(kComposite, kInvocation);

constexpr uint32_t kMaxOperands = 5;

class Sharer {
 public:
  explicit Sharer(ir::Function& function) : function_(function) {}

  void Visit(ir::BlockId block) {
    is_in_scope_[block] = true;
    for (const InstId inst : function_.Insts(block)) {
      for (const ir::BlockId nested : function_.blocks(inst)) Visit(nested);
      if (kCompared.Has(function_.op(inst)) && function_[inst].operand_count <= kMaxOperands) {
        Visit(inst);
      }
    }
    is_in_scope_[block] = false;
  }

 private:
  using Key = std::tuple<Op, Flags, TypeId, std::array<uint32_t, kMaxOperands>>;

  void Visit(InstId inst) {
    const ir::Inst record = function_[inst];
    std::array<uint32_t, kMaxOperands> operands;
    operands.fill(Value().bits());
    for (uint32_t index = 0; index < record.operand_count; ++index) {
      const Value operand = function_.operand(inst, index);
      const InstId equal = first_equal_.Get(operand.inst());
      operands[index] = (equal ? Value(equal) : operand).bits();
    }
    InstId& first = firsts_[Key(record.op, record.flags, record.type, operands)];
    if (!first || !is_in_scope_[function_.parent(first)]) {
      first = inst;
    } else if (kShared.Has(record.op)) {
      function_.Replace(inst, first);
    } else {
      first_equal_[inst] = first;
    }
  }

  ir::Function& function_;
  std::map<Key, InstId> firsts_;
  IdMap<InstId, InstId> first_equal_;
  IdMap<ir::BlockId, bool> is_in_scope_;
};

}  // namespace

void ShareSubexpressions(ir::Module& module) {
  for (const FunctionId id : module.functions) Sharer(module[id]).Visit(ir::Function::body());
}

}  // namespace refract::passes
