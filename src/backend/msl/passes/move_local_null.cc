#include "backend/msl/passes/move_local_null.h"

#include <algorithm>
#include <vector>

#include "ir/builder.h"
#include "ir/ops/formula.h"

namespace refract::msl {
namespace {

// No device has a gibibyte of threadgroup memory, and this fits an address of 32 bits.
constexpr uint64_t kNullAddress = uint64_t{1} << 30;

bool IsLocalPointer(const ir::Module& module, TypeId id) {
  return module.types[id].is_pointer() && module.types[id].space == ir::Space::kWorkgroup;
}

bool IsLocalNull(const ir::Module& module, Value value) {
  return value.constant() && IsLocalPointer(module, module.TypeOf(value)) && module.IsZero(value);
}

bool MentionsLocalNull(const ir::Module& module, const ir::Function& function) {
  for (const InstId inst : function.AllInsts()) {
    for (uint32_t index = 0; index < function[inst].operand_count; ++index) {
      if (IsLocalNull(module, function.operand(inst, index))) return true;
    }
  }
  return false;
}

class NullMover {
 public:
  NullMover(ir::Module& module, ir::Function& function)
      : module_(module), function_(function), builder_(module, function) {}

  void Run() {
    std::vector<InstId> insts;
    for (const InstId inst : function_.AllInsts()) {
      insts.push_back(inst);
      const bool is_access = function_.op(inst) == Op::kLoad || function_.op(inst) == Op::kStore;
      for (uint32_t index = is_access ? 1 : 0; index < function_[inst].operand_count; ++index) {
        if (const InstId used = function_.operand(inst, index).inst()) escapes_[used] = true;
      }
    }
    for (const InstId inst : insts) {
      builder_.MoveBefore(inst);
      MoveOperands(inst);
      MoveResult(inst);
    }
  }

 private:
  // Whether it is a variable whose address never escapes. No code can see its bytes, so it holds a
  // pointer without the xor.
  bool IsPlainVariable(Value pointer) const {
    return function_.Is(pointer, Op::kVar) && !escapes_.Get(pointer.inst());
  }

  // Whether that operand goes into memory, or into an aggregate.
  bool Stores(InstId inst, uint32_t index) const {
    switch (function_.op(inst)) {
      case Op::kStore:
        return index == 1 && !IsPlainVariable(function_.operand(inst, 0));
      case Op::kVar:
        return !IsPlainVariable(inst);
      default:
        return function_.op(inst) == Op::kConstruct || function_.op(inst) == Op::kInsert;
    }
  }

  void MoveOperands(InstId inst) {
    for (uint32_t index = 0; index < function_[inst].operand_count; ++index) {
      const Value operand = function_.operand(inst, index);
      if (!operand || operand.function()) continue;
      const TypeId type = builder_.TypeOf(operand);
      if (Stores(inst, index) || !IsLocalPointer(module_, type)) {
        function_.SetOperand(inst, index, AsStored(operand));
      } else if (module_.IsZero(operand)) {
        const Value address = module_.Bits(ir::kU64, kNullAddress);
        function_.SetOperand(inst, index, builder_.Emit(Op::kIntegerToPointer, type, {address}));
      }
    }
  }

  void MoveResult(InstId inst) {
    const ir::Inst record = function_[inst];
    const auto repeat = [&] {
      return builder_.Emit(record.op, record.type, function_.operands(inst), record.flags);
    };
    if (record.op == Op::kPointerToInteger) {
      if (!IsLocalPointer(module_, builder_.TypeOf(function_.operand(inst, 0)))) return;
      function_.Replace(inst, FlipBits(repeat()));
      return;
    }
    if (!IsLocalPointer(module_, record.type)) return;
    if (record.op == Op::kIntegerToPointer) {
      function_.SetOperand(inst, 0,
                           FlipBits(builder_.Convert(ir::kU64, function_.operand(inst, 0))));
    } else if (record.op == Op::kExtract ||
               (record.op == Op::kLoad && !IsPlainVariable(function_.operand(inst, 0)))) {
      function_.Replace(inst, Flip(repeat()));
    }
  }

  // Returns the value in the form in which memory holds it. A constant that contains a local
  // address needs the xor too, so it is built at run time.
  Value AsStored(Value value) {
    const TypeId id = builder_.TypeOf(value);
    if (IsLocalPointer(module_, id)) return module_.IsZero(value) ? value : Flip(value);
    if (!HoldsLocalAddress(value)) return value;
    if (module_.types.IsUnion(id)) {
      const uint64_t member = module_.constants[value.constant()].bits;
      const Value stored = AsStored(module_.constants.Operand(value.constant(), 0));
      const Value variable = builder_.Var(id, module_.Zero(id));
      builder_.Store(builder_.AccessElement(variable, static_cast<uint32_t>(member)), stored);
      return builder_.Load(variable);
    }
    return ir::Formula(builder_).Build(
        id, [&](uint32_t i) { return AsStored(module_.Element(value, i)); });
  }

  bool HoldsLocalAddress(Value value) {
    if (value.inst()) return false;
    const TypeId id = module_.TypeOf(value);
    if (IsLocalPointer(module_, id)) return !module_.IsZero(value);
    if (!module_.types[id].is_array() && !module_.types[id].is_struct()) return false;
    if (is_free_of_addresses_.Get(value.constant())) return false;
    const bool holds = std::ranges::any_of(module_.constants.Operands(value.constant()),
                                           [&](Value part) { return HoldsLocalAddress(part); });
    is_free_of_addresses_[value.constant()] = !holds;
    return holds;
  }

  Value FlipBits(Value bits) {
    return builder_.Emit(Op::kXor, {bits, builder_.Like(bits, kNullAddress)});
  }

  Value Flip(Value pointer) {
    const Value bits = FlipBits(builder_.Emit(Op::kPointerToInteger, ir::kU64, {pointer}));
    return builder_.Emit(Op::kIntegerToPointer, builder_.TypeOf(pointer), {bits});
  }

  ir::Module& module_;
  ir::Function& function_;
  ir::Builder builder_;
  IdMap<InstId, bool> escapes_;
  IdMap<ir::ConstantId, bool> is_free_of_addresses_;
};

}  // namespace

void MoveLocalNull(ir::Module& module) {
  const auto mentions = [&](ir::FunctionId id) { return MentionsLocalNull(module, module[id]); };
  if (std::ranges::none_of(module.functions, mentions)) return;
  for (const ir::FunctionId id : module.functions) NullMover(module, module[id]).Run();
}

}  // namespace refract::msl
