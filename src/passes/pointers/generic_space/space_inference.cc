#include "passes/pointers/generic_space/space_inference.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <numeric>
#include <utility>

namespace refract::passes {
namespace {

// One variable for all the pointers that are made from an integer or reinterpreted, since we cannot
// follow those.
constexpr SpaceInference::Variable kDisguised = 0;

constexpr uint32_t Bit(Space space) { return 1U << static_cast<uint32_t>(space); }

bool IsGeneric(const ir::Type& type) { return type.is_pointer() && type.space == Space::kGeneric; }

SpaceInference::Variables OfPointee(const ir::Type& pointer, SpaceInference::Variables variables) {
  if (IsGeneric(pointer)) variables.erase(variables.begin());
  return variables;
}

}  // namespace

SpaceInference::SpaceInference(const ir::Module& module) : module_(module), spaces_{0} {
  equal_.Add(kDisguised + 1);
  for (uint32_t index = 0; index < module.types.size(); ++index) {
    const TypeId type(index);
    if (!module.types[type].is_struct()) continue;
    for (const ir::Member& member : module.types.StructOf(type).members) {
      members_[type].push_back(Allocate(member.type));
      if (module.types.IsUnion(type)) Disguise(Range(members_[type].back(), member.type));
    }
  }
  for (const ir::GlobalId global : module.globals) globals_[global] = Allocate(module[global].type);

  first_local_ = equal_.size();
  for (const FunctionId id : module.functions) {
    const ir::Function& function = module[id];
    results_[id] = Allocate(function.result_type);
    for (uint32_t index = 0; index < function.inst_count(); ++index) {
      const ir::Inst inst = function[InstId(index)];
      insts_[id][InstId(index)] = Allocate(inst.type);
      makes_pointers_ |= inst.op == Op::kIntegerToPointer && IsGeneric(module.types[inst.type]);
    }
  }
  IdMap<TypeId, bool> seen;
  for (const ir::EntryPoint& entry : module.entry_points) {
    for (const InstId parameter : module[entry.function].parameters) {
      AssumeStorage(module[entry.function][parameter].type, Of(entry.function, parameter), seen);
    }
  }
  if (makes_pointers_) spaces_[kDisguised] |= Bit(Space::kStorage);
  for (const FunctionId id : module.functions) {
    for (const InstId inst : module[id].AllInsts()) Constrain(id, inst);
  }
}

uint32_t SpaceInference::CountVariables(const ir::Types& types, TypeId type) {
  uint32_t count = 0;
  for (; types[type].is_pointer() || types[type].is_array(); type = types[type].element) {
    if (IsGeneric(types[type])) ++count;
  }
  return count;
}

SpaceInference::Variables SpaceInference::Of(FunctionId function, Value value) {
  if (value.global()) return Range(globals_[value.global()], module_.TypeOf(value));
  if (!value.inst()) return {};
  return Range(insts_[function][value.inst()], module_[function][value.inst()].type);
}

SpaceInference::Variables SpaceInference::OfMember(TypeId type, uint32_t index) {
  return Range(members_[type][index], module_.types.ElementOf(type, index));
}

SpaceInference::Variables SpaceInference::OfResult(FunctionId function) const {
  return Range(results_.Get(function), module_[function].result_type);
}

SpaceInference::Variables SpaceInference::OfSignature(FunctionId function) {
  Variables all;
  for (const InstId parameter : module_[function].parameters) {
    std::ranges::copy(Of(function, parameter), std::back_inserter(all));
  }
  std::ranges::copy(OfResult(function), std::back_inserter(all));
  return all;
}

SpaceInference::Variables SpaceInference::OfCall(FunctionId caller, InstId call) {
  Variables all;
  for (const Value operand : module_[caller].operands(call)) {
    std::ranges::copy(Of(caller, operand), std::back_inserter(all));
  }
  std::ranges::copy(Of(caller, call), std::back_inserter(all));
  return all;
}

Space SpaceInference::SpaceOf(Variable variable) {
  const uint32_t spaces = spaces_[Find(variable)];
  if (spaces == 0) return Space::kFunction;
  return std::has_single_bit(spaces) ? static_cast<Space>(std::countr_zero(spaces))
                                     : Space::kGeneric;
}

SpaceInference::Variable SpaceInference::Allocate(TypeId type) {
  const Variable first = equal_.Add(CountVariables(module_.types, type));
  spaces_.resize(equal_.size());
  return first;
}

SpaceInference::Variables SpaceInference::Range(Variable first, TypeId type) const {
  Variables variables(CountVariables(module_.types, type));
  std::iota(variables.begin(), variables.end(), first);
  return variables;
}

SpaceInference::Variables SpaceInference::OfElement(TypeId composite, Variables variables,
                                                    Value index) {
  if (!module_.types[composite].is_struct()) return variables;
  return OfMember(composite, static_cast<uint32_t>(*module_.IntegerOf(index)));
}

void SpaceInference::Constrain(FunctionId id, InstId inst) {
  const ir::Function& function = module_[id];
  const ir::ValueList operands = function.operands(inst);
  if (operands.empty()) return;

  const auto type_of = [&](Value value) { return module_.TypeOf(function, value); };
  const auto pointee_of = [&](Value pointer) {
    return OfPointee(module_.types[type_of(pointer)], Of(id, pointer));
  };

  const Variables result = Of(id, inst);
  switch (function.op(inst)) {
    case Op::kVar:
      return Equate(result, Of(id, operands[0]));
    case Op::kLoad:
      return Equate(result, pointee_of(operands[0]));
    case Op::kStore:
      return Equate(Of(id, operands[1]), pointee_of(operands[0]));
    case Op::kAccess:
      if (IsGeneric(module_.types[type_of(inst)])) Equate(result[0], Of(id, operands[0])[0]);
      return Equate(pointee_of(inst), OfElement(module_.types.Pointee(type_of(operands[0])),
                                                pointee_of(operands[0]), operands[1]));
    case Op::kPointerCast:
      return ConstrainCast(type_of(operands[0]), Of(id, operands[0]), type_of(inst), result);
    case Op::kPointerToInteger:
      if (makes_pointers_) Disguise(Of(id, operands[0]));
      return;
    case Op::kIntegerToPointer:
      return Disguise(result);
    case Op::kExtract:
      return Equate(result, OfElement(type_of(operands[0]), Of(id, operands[0]), operands[1]));
    case Op::kInsert:
      Equate(result, Of(id, operands[0]));
      return Equate(Of(id, operands[2]), OfElement(type_of(inst), result, operands[1]));
    case Op::kConstruct:
      for (uint32_t i = 0; i < operands.size(); ++i) {
        const bool is_struct = module_.types[type_of(inst)].is_struct();
        Equate(Of(id, operands[i]), is_struct ? OfMember(type_of(inst), i) : result);
      }
      return;
    case Op::kYield:
      return Equate(Of(id, operands[0]), Of(id, function[function.parent(inst)].owner));
    case Op::kReturn:
      return Equate(Of(id, operands[0]), OfResult(id));
    case Op::kCall:
      return ConstrainCall(id, inst);
    default:
      for (const Value operand : operands) Equate(result, Of(id, operand));
  }
}

void SpaceInference::ConstrainCast(TypeId from, const Variables& source, TypeId to,
                                   const Variables& result) {
  const ir::Type before = module_.types[from];
  const ir::Type after = module_.types[to];
  if (IsGeneric(after) && IsGeneric(before)) Equate(result[0], source[0]);
  if (IsGeneric(after) && !IsGeneric(before)) spaces_[Find(result[0])] |= Bit(before.space);

  const Variables held_before = OfPointee(before, source);
  const Variables held_after = OfPointee(after, result);
  if (held_before.size() == held_after.size()) return Equate(held_before, held_after);
  Disguise(held_before);
  Disguise(held_after);
}

void SpaceInference::ConstrainCall(FunctionId caller, InstId call) {
  Variables formal = OfSignature(module_[caller].operand(call, 0).function());
  for (Variable& variable : formal) variable = Find(variable);
  const Variables actual = OfCall(caller, call);
  for (size_t i = 0; i < formal.size(); ++i) {
    const auto first_alike = std::ranges::find(formal, formal[i]) - formal.begin();
    Equate(actual[i], formal[i] < first_local_ ? formal[i] : actual[first_alike]);
    spaces_[Find(actual[i])] |= spaces_[formal[i]];
  }
}

// A generic pointer that a kernel is given, or finds in a buffer, can only point into a buffer.
void SpaceInference::AssumeStorage(TypeId type, const Variables& variables,
                                   IdMap<TypeId, bool>& seen) {
  const ir::Types& types = module_.types;
  for (const Variable variable : variables) spaces_[Find(variable)] |= Bit(Space::kStorage);
  if (types[type].is_pointer() && types[type].space == Space::kWorkgroup) return;
  while (types[type].is_pointer() || types[type].is_array()) type = types[type].element;
  if (!types[type].is_struct() || std::exchange(seen[type], true)) return;
  for (uint32_t index = 0; index < types[type].count; ++index) {
    AssumeStorage(types.ElementOf(type, index), OfMember(type, index), seen);
  }
}

void SpaceInference::Disguise(const Variables& variables) {
  for (const Variable variable : variables) Equate(variable, kDisguised);
}

void SpaceInference::Equate(Variable a, Variable b) {
  const uint32_t spaces = spaces_[Find(a)] | spaces_[Find(b)];
  spaces_[equal_.Unite(a, b)] = spaces;
}

void SpaceInference::Equate(const Variables& a, const Variables& b) {
  for (size_t i = 0; i < std::min(a.size(), b.size()); ++i) Equate(a[i], b[i]);
}

}  // namespace refract::passes
