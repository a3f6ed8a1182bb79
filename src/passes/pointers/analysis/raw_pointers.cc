#include "passes/pointers/analysis/raw_pointers.h"

#include <algorithm>

namespace refract::passes::pointers {

bool WorksOnUnion(const Module& module, const Function& function, InstId inst) {
  const Op op = function.op(inst);
  if (op != Op::kExtract && op != Op::kInsert && op != Op::kConstruct) return false;
  const TypeId type =
      module.TypeOf(function, op == Op::kExtract ? function.operand(inst, 0) : inst);
  return module.types.IsUnion(type);
}

Space LogicalSpace(const Module& module, GlobalId global) {
  const Space space = module.types[module[global].type].space;
  if (space != Space::kConstant) return space;
  return IsTable(module, global) ? Space::kPrivate : Space::kStorage;
}

RawPointers::RawPointers(const Module& module, PlainTypes& plain) : module_(module), plain_(plain) {
  sets_.Add(kRaw + 1);
  for (const GlobalId global : module.globals) global_nodes_[global] = sets_.Add(1);
  for (const FunctionId id : module.functions)
    first_nodes_[id] = sets_.Add(module[id].inst_count());
  address_taken_.resize(sets_.size());

  ClassifyGlobals();
  for (const FunctionId id : module.functions) {
    for (const InstId inst : module[id].AllInsts()) Classify(id, inst);
  }
  for (const FunctionId id : module.functions) Summarize(id);
}

bool RawPointers::IsRaw(FunctionId function, Value value) {
  return IsPointer(function, value) && sets_.Find(NodeOf(function, value)) == kRaw;
}

bool RawPointers::IsPointerVariable(FunctionId function, Value value) const {
  if (!module_[function].Is(value, Op::kVar)) return false;
  const TypeId pointee = module_.types.Pointee(module_[function][value.inst()].type);
  return module_.types[pointee].is_pointer() && !address_taken_[NodeOf(function, value)];
}

bool RawPointers::IsPointer(FunctionId function, Value value) const {
  if (!value || value.function()) return false;
  return module_.types[module_.TypeOf(module_[function], value)].is_pointer();
}

RawPointers::Node RawPointers::NodeOf(FunctionId function, Value value) const {
  if (value.inst()) return first_nodes_.Get(function) + value.inst().index();
  return value.global() ? global_nodes_.Get(value.global()) : kRaw;
}

// `variable` is the type of the variable's address.
bool RawPointers::NeedsRewriting(TypeId variable) {
  const Type type = module_.types[variable];
  return type.space == Space::kConstant || !plain_.IsPlain(type.element) ||
         !plain_.Suits(type.element, type.space);
}

void RawPointers::ClassifyGlobals() {
  for (const GlobalId global : module_.globals) {
    if (NeedsRewriting(module_[global].type)) sets_.Unite(global_nodes_[global], kRaw);
  }
  for (uint32_t index = 0; index < module_.constants.size(); ++index) {
    const ir::ConstantId constant(index);
    for (uint32_t i = 0; i < module_.constants[constant].operand_count; ++i) {
      const GlobalId global = module_.constants.Operand(constant, i).global();
      if (global) sets_.Unite(global_nodes_.Get(global), kRaw);
    }
  }
}

void RawPointers::Classify(FunctionId id, InstId inst) {
  const Function& function = module_[id];
  const Op op = function.op(inst);
  const bool continues_path = op == Op::kAccess || op == Op::kLet;
  if (IsPointer(id, inst) && !continues_path) {
    if (op != Op::kVar || NeedsRewriting(function[inst].type)) sets_.Unite(NodeOf(id, inst), kRaw);
  }

  for (uint32_t i = 0; i < function[inst].operand_count; ++i) {
    const Value operand = function.operand(inst, i);
    if (!IsPointer(id, operand) || (i == 0 && kMemoryOps.Has(op))) continue;
    Node peer = kRaw;
    if (continues_path) {
      peer = NodeOf(id, inst);
    } else if (op == Op::kCall) {
      const FunctionId callee = function.operand(inst, 0).function();
      peer = NodeOf(callee, module_[callee].parameters[i - 1]);
    }
    address_taken_[NodeOf(id, operand)] = true;
    sets_.Unite(NodeOf(id, operand), peer);
  }
}

bool RawPointers::Matters(FunctionId function, Value value) {
  if (!value) return false;
  if (value.function()) return true;
  if (IsPointer(function, value)) return IsRaw(function, value);
  return !plain_.IsPlain(module_.TypeOf(module_[function], value));
}

void RawPointers::Summarize(FunctionId id) {
  const Function& function = module_[id];
  Summary summary;
  summary.numbers = AddressNumbers(module_, function);
  const auto add = [&](InstId inst) {
    summary.positions[inst] = static_cast<uint32_t>(summary.insts.size());
    summary.insts.push_back(inst);
  };
  for (const InstId parameter : function.parameters) {
    if (Matters(id, parameter)) add(parameter);
  }
  for (const InstId inst : function.AllInsts()) {
    bool matters = Matters(id, inst);
    for (uint32_t i = 0; !matters && i < function[inst].operand_count; ++i) {
      matters = Matters(id, function.operand(inst, i));
    }
    if (!matters) continue;
    add(inst);

    const Op op = function.op(inst);
    if (op == Op::kCall) {
      const FunctionId callee = function.operand(inst, 0).function();
      summary.reads_pointers |= summaries_[callee].reads_pointers;
      summary.passes_pointers |=
          summaries_[callee].passes_pointers ||
          std::ranges::any_of(module_[callee].parameters,
                              [&](InstId parameter) { return Matters(callee, parameter); });
    } else if (plain_.HoldsPointers(function[inst].type)) {
      summary.reads_pointers |=
          op == Op::kIntegerToPointer || WorksOnUnion(module_, function, inst) ||
          (op == Op::kLoad && !IsPointerVariable(id, function.operand(inst, 0)));
    }
  }
  summaries_[id] = std::move(summary);
}

}  // namespace refract::passes::pointers
