#include "passes/pointers/provenance.h"

#include <algorithm>

#include "base/concat.h"
#include "ir/analysis.h"
#include "ir/constant_memory.h"

namespace refract::passes::pointers {
namespace {

// A function is walked at each call, for the order of its loads and stores, but not without bound.
constexpr uint32_t kMaxWalks = 32;
// Bounds our own recursion.
constexpr uint32_t kMaxCallDepth = 256;

// Whether the loaded struct initializes a variable, whose member at `field` is then set before
// anything can read it.
bool IsReplacedAtOnce(const Module& module, const Function& function, InstId load, Field field) {
  const InstId variable = function.next(load);
  if (!function.Is(variable, Op::kVar) || function.operands(variable) != ValueList{load})
    return false;
  const TypeId type = function[load].type;
  for (InstId inst = function.next(variable); inst && !function.first_block(inst);
       inst = function.next(inst)) {
    const ValueList operands = function.operands(inst);
    const auto in_variable = [&](Value value) { return RootOf(function, value) == variable; };
    const auto uses = std::ranges::count_if(operands, in_variable);
    if (uses == 0 || function.op(inst) == Op::kAccess) continue;
    if (uses != 1 || function.op(inst) != Op::kStore || !in_variable(operands[0])) return false;
    const InstId member = operands[0].inst();
    if (module.types[type].is_struct() && member != variable &&
        function.operand(member, 0) == variable &&
        MoveOf(module, function, member).bytes == field &&
        module.types[module.TypeOf(function, operands[1])].is_pointer()) {
      return true;
    }
  }
  return false;
}

}  // namespace

ForeignSources Provenance::Find(InstanceId kernel, bool trusts_program_data) {
  kernel_ = kernel;
  trusts_program_data_ = trusts_program_data;
  do {
    changed_ = false;
    const size_t known_writes = std::exchange(write_count_, 0);
    writes_ = std::exchange(next_writes_, {});
    for (const InstanceId instance : std::exchange(walked_, {})) frames_[instance].walks = 0;
    sources_.clear();
    ended_branches_ = {};
    now_ = 0;
    for (const InstId parameter : FunctionOf(kernel).parameters) {
      AddSources(kernel, parameter, FunctionOf(kernel)[parameter].type, 0, {kNullRoot});
    }
    Walk(kernel, Function::body());
    changed_ |= write_count_ != known_writes;
  } while (changed_);
  return std::move(sources_);
}

bool Provenance::IsTypedPointer(InstanceId instance, Value value) {
  const FunctionId id = points_to_[instance].function;
  return raw_.IsPointerVariable(id, value) ||
         (module_.types[module_.TypeOf(module_[id], value)].is_pointer() && !raw_.IsRaw(id, value));
}

bool Provenance::HoldsAddress(InstanceId instance, Value value) {
  if (!value || value.function()) return false;
  if (IsTypedPointer(instance, value)) {
    value = RootOf(FunctionOf(instance), value);
    if (value.global()) return typed_globals_[value.global()];
  }
  if (value.inst()) return frames_[instance].addresses.Get(value.inst());
  bool found = false;
  if (plain_.HoldsPointers(module_.TypeOf(value))) {
    ForEachAddress(module_, value, [&](Value, ir::ConstantPath) { found = true; });
  }
  return found;
}

void Provenance::MarkAddress(InstanceId instance, Value value) {
  if (IsTypedPointer(instance, value)) value = RootOf(FunctionOf(instance), value);
  Raise(value.global() ? typed_globals_[value.global()]
                       : frames_[instance].addresses[value.inst()]);
}

void Provenance::Walk(InstanceId instance, ir::BlockId block) {
  const Function& function = FunctionOf(instance);
  for (const InstId inst : function.Insts(block)) {
    if (loop_depth_ == 0) ++now_;
    if (function.first_block(inst)) {
      WalkNested(instance, inst);
    } else if (Visit(instance, inst) && function[inst].type != ir::kVoid) {
      MarkAddress(instance, inst);
    }
  }
}

// Outside a loop, a branch's stores come neither before the others' loads nor, if it ends the
// kernel, before any.
void Provenance::WalkNested(InstanceId instance, InstId inst) {
  const Function& function = FunctionOf(instance);
  const uint32_t loops = function.op(inst) == Op::kLoop ? 1 : 0;
  loop_depth_ += loops;
  const Moment entered = now_;
  for (const ir::BlockId block : function.blocks(inst)) {
    const Moment start = now_;
    Walk(instance, block);
    const bool ends = instance == kernel_ && function.Is(function[block].last, Op::kReturn);
    (ends ? ended_branches_ : other_branches_).Add(start, now_);
  }
  other_branches_.DropAfter(entered);
  loop_depth_ -= loops;
}

// Whether the result may hold an address.
bool Provenance::Visit(InstanceId instance, InstId inst) {
  const Function& function = FunctionOf(instance);
  const Op op = function.op(inst);
  if (op == Op::kCall) return VisitCall(instance, inst);
  const ValueList operands = function.operands(inst);
  if (kMemoryOps.Has(op)) {
    if (operands.size() > 1) VisitStore(instance, operands.front(), operands.back());
    return op != Op::kStore && VisitLoad(instance, inst);
  }
  if (op == Op::kVar) {
    if (!operands.empty()) VisitStore(instance, inst, operands.front());
    return !IsTypedPointer(instance, inst);
  }
  if (op == Op::kAccess || op == Op::kOffset) return HoldsAddress(instance, operands.front());

  const bool from_address =
      std::ranges::any_of(operands, [&](Value operand) { return HoldsAddress(instance, operand); });
  const bool reads_bits =
      op == Op::kIntegerToPointer || (op == Op::kExtract && WorksOnUnion(module_, function, inst));
  if (reads_bits && !from_address) {
    AddSources(instance, inst, function[inst].type, 0, {kNullRoot});
  }
  if (op == Op::kYield && from_address)
    MarkAddress(instance, function[function.parent(inst)].owner);
  if (op == Op::kReturn && from_address) Raise(frames_[instance].returns_address);
  return from_address && !module_.types[function[inst].type].of_bools();
}

bool Provenance::VisitCall(InstanceId instance, InstId inst) {
  const InstanceId callee = points_to_.CalleeOf(instance, inst);
  const std::vector<InstId>& parameters = FunctionOf(callee).parameters;
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    const Value argument = FunctionOf(instance).operand(inst, i + 1);
    if (HoldsAddress(instance, argument)) MarkAddress(callee, parameters[i]);
    if (IsTypedPointer(instance, argument) && HoldsAddress(callee, parameters[i])) {
      MarkAddress(instance, argument);
    }
  }
  if (frames_[callee].walks++ < kMaxWalks) {
    walked_.push_back(callee);
    if (++call_depth_ >= kMaxCallDepth) {
      Refuse(FunctionOf(callee).span,
             Concat("calls are nested more than ", kMaxCallDepth, " deep"));
    }
    Walk(callee, Function::body());
    --call_depth_;
  }
  return frames_[callee].returns_address;
}

bool Provenance::VisitLoad(InstanceId instance, InstId inst) {
  const Value pointer = FunctionOf(instance).operand(inst, 0);
  if (IsTypedPointer(instance, pointer)) return HoldsAddress(instance, pointer);
  const TypeId type = FunctionOf(instance)[inst].type;
  bool found = false;
  for (const Target& place : points_to_.TargetsOf(instance, pointer)) {
    if (!IsMemory(place.root)) continue;
    const Root& root = points_to_[place.root];
    if (trusts_program_data_ && IsProgramData(module_, root) && plain_.HoldsPointers(type)) {
      found = true;
      continue;
    }
    found |= IsWritten(place, module_.types[type].size);
    if (root.is_punned || IsBuffer(module_, root)) AddSources(instance, inst, type, 0, place);
  }
  return found;
}

void Provenance::VisitStore(InstanceId instance, Value pointer, Value value) {
  const bool is_address = HoldsAddress(instance, value);
  if (IsTypedPointer(instance, pointer)) {
    if (is_address) MarkAddress(instance, pointer);
    return;
  }
  const TypeId type = module_.TypeOf(FunctionOf(instance), value);
  // In a union, which suits no variable, they may be numbers.
  const bool sets_pointers = plain_.HoldsPointers(type) && plain_.Suits(type, Space::kFunction);
  for (const Target& place : points_to_.TargetsOf(instance, pointer)) {
    if (!IsMemory(place.root)) continue;
    // A null that ends a list says nothing of the rest of a buffer.
    if (is_address || (sets_pointers && !IsBuffer(module_, points_to_[place.root]))) {
      next_writes_[place.root].Add(now_, place.bytes, module_.types[type].size);
      ++write_count_;
    }
  }
}

// Whether an address of this launch may be there now.
bool Provenance::IsWritten(Target place, uint32_t size) {
  if (!IsMemory(place.root)) return false;
  const Root& root = points_to_[place.root];
  if (root.global && IsTable(module_, root.global)) return plain_.HoldsPointers(root.type);
  if (!IsBuffer(module_, root)) return !writes_[place.root].empty();
  return writes_[place.root].AnyOverlaps(place.bytes, size, [&](Moment moment) {
    return moment <= now_ && !other_branches_.Has(moment) && !ended_branches_.Has(moment);
  });
}

bool Provenance::HasOneUse(InstanceId instance, InstId inst) {
  const auto [counts, is_new] = use_counts_.try_emplace(points_to_[instance].function);
  if (is_new) counts->second = CountUses(FunctionOf(instance));
  return counts->second.Get(inst) == 1;
}

// For each pointer in a value of that type, which is read from `place` and is at `field` in the
// instruction's result.
void Provenance::AddSources(InstanceId instance, InstId inst, TypeId type, Field field,
                            Target place) {
  if (!plain_.HoldsPointers(type)) return;
  const Types& types = module_.types;
  if (types[type].is_struct()) {
    for (const ir::Member& member : types.StructOf(type).members) {
      AddSources(instance, inst, member.type, field + member.offset,
                 {place.root, place.bytes.Plus({member.offset})});
    }
  } else if (types[type].is_array()) {
    const TypeId element = types[type].element;
    AddSources(instance, inst, element, field,
               {place.root, place.bytes.Plus({0, types.Stride(element)})});
  } else if (!IsWritten(place, types[type].size) &&
             !(IsReplacedAtOnce(module_, FunctionOf(instance), inst, field) &&
               HasOneUse(instance, inst))) {
    sources_[{points_to_[instance].function, inst}].Add({kForgedRoot, kAnyOffset, field});
  }
}

}  // namespace refract::passes::pointers
