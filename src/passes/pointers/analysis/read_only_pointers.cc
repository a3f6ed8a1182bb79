#include "passes/pointers/analysis/read_only_pointers.h"

#include <algorithm>

namespace refract::passes::pointers {
namespace {

// The result of these points into the same memory as their pointer operands.
constexpr ir::OpSet kDerivations = {Op::kOffset, Op::kAccess, Op::kPointerCast, Op::kLet,
                                    Op::kSelect};

}  // namespace

ReadOnlyPointers::ReadOnlyPointers(const Module& module, const RawPointers& raw,
                                   bool has_disjoint_buffers)
    : module_(module), raw_(raw) {
  if (!has_disjoint_buffers) return;
  groups_.Add(1);
  for (const FunctionId id : module.functions) {
    result_nodes_[id] = groups_.Add(1 + module[id].inst_count());
  }
  FindBuffers();

  for (const FunctionId id : module.functions) {
    const Function& function = module[id];
    for (const InstId inst : function.AllInsts()) {
      if (MayReachDevice(function[inst].type)) VisitResult(id, inst);
      for (uint32_t index = 0; index < function[inst].operand_count; ++index) {
        const Value operand = function.operand(inst, index);
        if (operand && !operand.function() && MayReachDevice(module.TypeOf(function, operand))) {
          VisitOperand(id, inst, index);
        }
      }
    }
  }
  if (std::ranges::any_of(written_, [&](Node node) { return groups_.Find(node) == kUnknown; })) {
    return;
  }
  is_read_only_.assign(groups_.size(), true);
  is_read_only_[kUnknown] = false;
  for (const Node node : written_) is_read_only_[groups_.Find(node)] = false;
}

bool ReadOnlyPointers::Has(FunctionId function, Value pointer) {
  return !is_read_only_.empty() && pointer.inst() &&
         is_read_only_[groups_.Find(NodeOf(function, pointer))];
}

bool ReadOnlyPointers::MayReachDevice(TypeId type) const {
  const Type info = module_.types[type];
  return info.is_pointer() && (info.space == Space::kStorage || info.space == Space::kConstant ||
                               info.space == Space::kGeneric);
}

ReadOnlyPointers::Node ReadOnlyPointers::NodeOf(FunctionId function, Value value) {
  if (value.inst()) return ResultOf(function) + 1 + value.inst().index();
  // A global is a variable or a descriptor. We do not track what writes it, but we know that such a
  // write cannot change a buffer that is passed by address.
  return value.global() ? written_.emplace_back(groups_.Add(1)) : kUnknown;
}

ReadOnlyPointers::Node ReadOnlyPointers::ResultOf(FunctionId function) const {
  return result_nodes_.Get(function);
}

void ReadOnlyPointers::FindBuffers() {
  is_buffer_.resize(groups_.size());
  const std::vector<EntryPoint>& declared = module_.interface.declared.entry_points;
  for (size_t index = 0; index < declared.size(); ++index) {
    const ir::EntryPoint& kernel = module_.entry_points[index];
    for (size_t position = 0; position < kernel.arguments.size(); ++position) {
      const ir::Argument& argument = kernel.arguments[position];
      if (!argument.value.inst()) continue;
      // A hidden argument that becomes a pointer is one of our own buffers, such as printf's. Other
      // pointers can reach those, so we take them to be written.
      const Node node = NodeOf(kernel.function, argument.value);
      if (argument.role) written_.push_back(node);
      is_buffer_[node] = argument.role.has_value() ||
                         declared[index].resources[position].kind == Resource::Kind::kStorageBuffer;
    }
  }
}

// Records where a pointer comes from, unless VisitOperand does.
void ReadOnlyPointers::VisitResult(FunctionId id, InstId inst) {
  const Function& function = module_[id];
  const Op op = function.op(inst);
  if (kDerivations.Has(op) || op == Op::kIf) return;
  const Value first = function[inst].operand_count == 0 ? Value() : function.operand(inst, 0);
  Node origin = kUnknown;
  if (op == Op::kCall) {
    origin = ResultOf(first.function());
  } else if (op == Op::kLoad
                 ? raw_.IsPointerVariable(id, first)
                 : op == Op::kIntegerToPointer && first.inst() && is_buffer_[NodeOf(id, first)]) {
    origin = NodeOf(id, first);
  }
  groups_.Unite(NodeOf(id, inst), origin);
}

void ReadOnlyPointers::VisitOperand(FunctionId id, InstId inst, uint32_t index) {
  const Function& function = module_[id];
  const Op op = function.op(inst);
  if (op == Op::kLoad || ir::kComparisonOps.Has(op)) return;
  const Node pointer = NodeOf(id, function.operand(inst, index));
  const Value first = function.operand(inst, 0);
  if ((kDerivations.Has(op) && MayReachDevice(function[inst].type)) ||
      raw_.IsPointerVariable(id, inst)) {
    groups_.Unite(pointer, NodeOf(id, inst));
  } else if (op == Op::kStore && raw_.IsPointerVariable(id, first)) {
    groups_.Unite(pointer, NodeOf(id, first));
  } else if (op == Op::kYield) {
    groups_.Unite(pointer, NodeOf(id, function[function.parent(inst)].owner));
  } else if (op == Op::kReturn) {
    groups_.Unite(pointer, ResultOf(id));
  } else if (op == Op::kCall) {
    const FunctionId callee = first.function();
    groups_.Unite(pointer, NodeOf(callee, module_[callee].parameters[index - 1]));
  } else {
    // Besides stores and atomics, this covers every use that we do not follow.
    written_.push_back(pointer);
  }
}

}  // namespace refract::passes::pointers
