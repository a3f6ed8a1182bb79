#include "passes/pointers/rewrite/instance_writer.h"

#include "ir/op_table.h"

namespace refract::passes::pointers {

InstanceWriter::InstanceWriter(Resolution& resolution, InstanceId instance)
    : resolution_(resolution),
      module_(resolution.module),
      points_to_(resolution.points_to),
      instance_(instance),
      source_id_(points_to_[instance].function),
      id_(module_.AddFunction(module_[source_id_])),
      source_(module_[source_id_]),
      function_(module_[id_]),
      builder_(module_, function_) {}

FunctionId InstanceWriter::Write() {
  function_.result_type = CompactType(source_.result_type, points_to_[instance_].result);
  for (const InstId inst : resolution_.raw[source_id_].insts) {
    if (source_.op(inst) == Op::kParameter) {
      RewriteParameter(inst);
    } else {
      builder_.MoveBefore(inst);
      Rewrite(inst);
    }
  }
  for (const InstId inst : obsolete_) function_.Remove(inst);
  return id_;
}

void InstanceWriter::RewriteParameter(InstId inst) {
  const Targets targets = TargetsOf(inst);
  function_.SetType(inst, CompactType(SourceType(inst), targets));
  if (!IsRaw(inst)) return;
  builder_.MoveToStart(Function::body());
  addresses_[inst] = Expand(inst, targets);
  if (targets.is_exact()) {
    std::erase(function_.parameters, inst);
    function_.Replace(inst, module_.U32(0));
  }
}

void InstanceWriter::Rewrite(InstId inst) {
  const auto operand = [&](uint32_t index) { return source_.operand(inst, index); };
  const Op op = source_.op(inst);
  if (op == Op::kVar || kMemoryOps.Has(op)) {
    const Value pointer = op == Op::kVar ? inst : operand(0);
    if (resolution_.raw.IsPointerVariable(source_id_, pointer)) {
      RewritePointerVariable(inst, pointer.inst());
    } else if (op == Op::kVar) {
      RewriteVar(inst);
    } else {
      RewriteMemoryOp(inst);
    }
  } else if (op == Op::kAccess || op == Op::kOffset) {
    Move move = MoveOf(module_, source_, inst);
    move.index = function_.Resolve(move.index);
    SetAddress(inst, ArithmeticFor(inst).Moved(AddressOf(operand(0)), move));
  } else if (op == Op::kPointerCast || (op == Op::kLet && IsRaw(inst))) {
    RewriteCast(inst);
  } else if (op == Op::kSelect && IsRaw(inst)) {
    const Address if_true = AddressOf(operand(1));
    SetAddress(inst, Select(builder_, Twin(operand(0)), if_true, AddressOf(operand(2))));
  } else if (ir::kComparisonOps.Has(op)) {
    Targets both = TargetsOf(operand(0));
    both.Add(TargetsOf(operand(1)));
    const Address left = AddressOf(operand(0));
    SetResult(inst, AddressArithmetic(builder_, both).Compare(op, left, AddressOf(operand(1))));
  } else if (op == Op::kPointerToInteger) {
    SetResult(inst, ArithmeticFor(operand(0)).ToInteger(AddressOf(operand(0)), SourceType(inst)));
  } else if (op == Op::kIntegerToPointer) {
    SetAddress(inst, ArithmeticFor(inst).FromInteger(Twin(operand(0))));
  } else if (op == Op::kCall) {
    RewriteCall(inst);
  } else if (op == Op::kIf) {
    Retype(inst, TargetsOf(inst));
  } else if (op == Op::kYield) {
    const Targets targets = TargetsOf(source_[source_.parent(inst)].owner);
    function_.SetOperand(inst, 0, Compact(operand(0), targets));
  } else if (op == Op::kReturn) {
    function_.SetOperand(inst, 0, Compact(operand(0), points_to_[instance_].result));
  } else if (WorksOnUnion(module_, source_, inst)) {
    RewriteUnionOp(inst);
  } else {
    RewriteOther(inst);
  }
}

// A generic pointer that is not in the space that it is cast to becomes null.
void InstanceWriter::RewriteCast(InstId inst) {
  const Value pointer = source_.operand(inst, 0);
  const Space space = module_.types[SourceType(inst)].space;
  Address address = AddressOf(pointer);
  for (const Target& target : TargetsOf(pointer)) {
    if (points_to_.CanReach(space, target.root)) continue;
    const Value is_elsewhere = PointsInto(pointer, target.root);
    address = Select(builder_, is_elsewhere, AddressOf(Target{kNullRoot}), address);
  }
  SetAddress(inst, address);
}

void InstanceWriter::RewriteCall(InstId inst) {
  const InstanceId callee = points_to_.CalleeOf(instance_, inst);
  const Function& source_callee = module_[points_to_[callee].function];
  ValueList operands = {resolution_.functions[callee]};
  for (uint32_t i = 0; i < source_callee.parameters.size(); ++i) {
    const Value argument = source_.operand(inst, i + 1);
    if (!IsRaw(argument)) {
      operands.push_back(Twin(argument));
      continue;
    }
    const Targets targets = points_to_.TargetsOf(callee, source_callee.parameters[i]);
    if (!targets.is_exact()) operands.push_back(Compact(argument, targets));
  }
  function_.Rewrite(inst, Op::kCall, operands);
  Retype(inst, points_to_[callee].result);
}

void InstanceWriter::RewritePointerVariable(InstId inst, InstId variable) {
  const Targets targets = TargetsOf(variable);
  if (source_.op(inst) == Op::kLoad) {
    Retype(inst, targets);
    return;
  }
  if (inst == variable) {
    const TypeId compact = CompactType(module_.types.Pointee(SourceType(inst)), targets);
    function_.SetType(inst, module_.types.Pointer(Space::kFunction, compact));
  }
  // Both var and store take the value last.
  if (const uint32_t count = source_[inst].operand_count) {
    function_.SetOperand(inst, count - 1, Compact(source_.operand(inst, count - 1), targets));
  }
}

void InstanceWriter::RewriteOther(InstId inst) {
  for (uint32_t i = 0; i < source_[inst].operand_count; ++i) {
    function_.SetOperand(inst, i, Twin(source_.operand(inst, i)));
  }
  function_.SetType(inst, resolution_.plain.Twin(SourceType(inst)));
  if (!IsRaw(inst)) return;
  builder_.MoveAfter(inst);
  addresses_[inst] = FromVector(builder_, inst);
}

Address InstanceWriter::AddressOf(Value pointer) {
  return pointer.inst() ? addresses_[pointer.inst()] : AddressOf(TargetsOf(pointer).only());
}

Address InstanceWriter::AddressOf(Target exact) {
  return {resolution_.storage.Tag(builder_, exact.root), {.constant = exact.bytes.offset}};
}

Value InstanceWriter::PointsInto(Value pointer, RootId root) {
  const Value tag = AddressOf(pointer).tag;
  if (root == kDeviceRoot) return ArithmeticFor(pointer).IsDeviceAddress(tag);
  return builder_.Emit(Op::kEq, {tag, resolution_.storage.Tag(builder_, root)});
}

TypeId InstanceWriter::CompactType(TypeId type, const Targets& targets) {
  const bool is_offset = module_.types[type].is_pointer() && targets.has_one_root();
  return is_offset ? kU32 : resolution_.plain.Twin(type);
}

Value InstanceWriter::Compact(Value value, const Targets& targets) {
  const bool is_offset = IsRaw(value) && targets.has_one_root();
  return is_offset ? AddressOf(value).offset.Bytes(builder_) : Twin(value);
}

Address InstanceWriter::Expand(Value compact, const Targets& targets) {
  if (!targets.has_one_root()) return FromVector(builder_, compact);
  Address address = AddressOf(targets.only());
  if (!targets.is_exact()) address.offset = ByteOffset::OfBytes(compact);
  return address;
}

// Gives an instruction that we keep, such as a call, the compact type of its result.
void InstanceWriter::Retype(InstId inst, const Targets& targets) {
  function_.SetType(inst, CompactType(SourceType(inst), targets));
  if (!IsRaw(inst)) return;
  builder_.MoveAfter(inst);
  addresses_[inst] = Expand(inst, targets);
}

Value InstanceWriter::Twin(Value value) {
  if (IsRaw(value)) return ToVector(builder_, AddressOf(value));
  return value.constant() ? resolution_.storage.TwinOfConstant(value) : function_.Resolve(value);
}

void InstanceWriter::SetResult(InstId inst, Value twin) {
  if (IsRaw(inst)) {
    SetAddress(inst, FromVector(builder_, twin));
  } else if (SourceType(inst) == ir::kVoid) {
    obsolete_.push_back(inst);
  } else {
    function_.Replace(inst, twin);
  }
}

void InstanceWriter::SetAddress(InstId inst, const Address& address) {
  addresses_[inst] = address;
  obsolete_.push_back(inst);
}

}  // namespace refract::passes::pointers
