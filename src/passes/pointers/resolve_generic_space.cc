#include "passes/pointers/resolve_generic_space.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "ir/map_operands.h"
#include "ir/op_table.h"
#include "ir/queries.h"
#include "ir/rewrite.h"
#include "ir/specializer.h"
#include "passes/kernel/expand_private_atomics.h"
#include "passes/pointers/analysis/targets.h"
#include "passes/pointers/generic_space/space_inference.h"
#include "passes/pointers/generic_space/tagged_pointers.h"

namespace refract::passes {
namespace {

using Variable = SpaceInference::Variable;
using Variables = SpaceInference::Variables;

// The spaces that one call gives to a function's free variables.
using Choices = std::map<Variable, Space>;

constexpr ir::OpSet kTakePointers =
    ir::OpSet{Op::kLoad, Op::kStore, Op::kAccess, Op::kOffset, Op::kPointerToInteger} |
    ir::kAtomicOps;

// Each use of a null pointer may need a different space, but inference gives spaces to instructions
// and not to constants. So we temporarily wrap each such constant in a `let`.
Value NameConstant(ir::Builder& builder, Value operand) {
  const bool has_variables =
      operand.constant() &&
      SpaceInference::CountVariables(builder.types(), builder.TypeOf(operand)) != 0;
  return has_variables ? builder.Emit(Op::kLet, {operand}) : operand;
}

Value Tagged(ir::Builder& builder, Value pointer) {
  return builder.TypeOf(pointer) == ir::kU64 ? pointer : Tag(builder, pointer);
}

void ResolveComparison(ir::Builder& builder, InstId inst) {
  ir::Module& module = builder.module();
  ir::Function& function = builder.function();
  const Value left = function.operand(inst, 0);
  const Value right = function.operand(inst, 1);
  if (builder.TypeOf(left) == builder.TypeOf(right)) return;
  if (module.IsZero(left)) {
    function.SetOperand(inst, 0, module.Zero(builder.TypeOf(right)));
  } else if (module.IsZero(right)) {
    function.SetOperand(inst, 1, module.Zero(builder.TypeOf(left)));
  } else {
    function.Rewrite(inst, function.op(inst), {Tagged(builder, left), Tagged(builder, right)});
  }
}

// Returns the value that replaces a pointer cast, or an absent value if the cast must stay.
Value ResolveCast(ir::Builder& builder, Value pointer, TypeId type) {
  if (builder.TypeOf(pointer) == type) return pointer;
  if (type == ir::kU64) return Tag(builder, pointer);
  if (builder.TypeOf(pointer) == ir::kU64) return Untag(builder, pointer, type);
  const bool is_elsewhere = builder.TypeInfo(pointer).space != builder.types()[type].space;
  return is_elsewhere ? builder.module().Zero(type) : Value();
}

class Resolver {
 public:
  explicit Resolver(ir::Module& module)
      : module_(module), inference_(module), specializer_(module) {}

  void Run();

 private:
  // A signature has a space for each of the function's SpaceInference::OfSignature.
  using Specializer = ir::Specializer<std::vector<Space>>;
  struct Copy {
    FunctionId source;
    Choices choices;
  };

  Space SpaceOf(Variable variable, const Choices& choices);
  TypeId Resolve(TypeId type, std::span<const Variable> variables, const Choices& choices);
  void ResolveStruct(TypeId type);
  Value Retyped(Value constant, TypeId type);
  void Fill(const Specializer::Instance& instance);
  void ResolveInst(ir::Builder& builder, const Copy& copy, InstId inst);
  void ResolveUseOfTagged(ir::Builder& builder, const Copy& copy, InstId inst);

  ir::Module& module_;
  SpaceInference inference_;
  Specializer specializer_;
  IdMap<ir::ConstantId, Value> with_resolved_members_;
};

void Resolver::Run() {
  const uint32_t type_count = module_.types.size();
  for (ir::EntryPoint& entry : module_.entry_points) {
    entry.function = specializer_.CopyFor(entry.function, {}, {});
  }
  std::vector<FunctionId> copies;
  specializer_.Run([&](const Specializer::Instance& instance) {
    copies.push_back(instance.id);
    Fill(instance);
  });
  module_.functions = std::move(copies);

  // Globals and structs are retyped last, because the inference reads their original types.
  for (const ir::GlobalId id : module_.globals) {
    ir::Global& global = module_[id];
    global.type = Resolve(global.type, inference_.Of({}, id), {});
  }
  for (uint32_t index = 0; index < type_count; ++index) {
    if (module_.types[TypeId(index)].is_struct()) ResolveStruct(TypeId(index));
  }

  // Only now do we know the types of the null pointers inside constant structs.
  with_resolved_members_.Clear();
  for (const ir::GlobalId id : module_.globals) {
    ir::Global& global = module_[id];
    global.initializer = Retyped(global.initializer, module_.types.Pointee(global.type));
  }
  ir::MapOperands(module_, [&](ir::Builder&, Value operand) {
    return operand.constant() ? Retyped(operand, module_.TypeOf(operand)) : operand;
  });
}

Value Resolver::Retyped(Value constant, TypeId type) {
  const ir::ConstantId id = constant.constant();
  if (!id) return constant;
  const ir::Constant record = module_.constants[id];
  const ir::Type info = module_.types[type];
  const bool is_aggregate = info.is_array() || info.is_struct();
  const bool keeps_type = record.type == type;
  if (keeps_type && !is_aggregate) return constant;
  if (keeps_type && with_resolved_members_.Get(id)) return with_resolved_members_.Get(id);

  ir::ValueList elements = module_.constants.Operands(id);
  for (uint32_t i = 0; is_aggregate && i < elements.size(); ++i) {
    const auto member =
        static_cast<uint32_t>(record.kind == ir::ConstantKind::kUnion ? record.bits : i);
    elements[i] = Retyped(elements[i], module_.types.ElementOf(type, member));
  }
  const Value result = module_.Remake(id, type, elements);
  if (keeps_type) with_resolved_members_[id] = result;
  return result;
}

Space Resolver::SpaceOf(Variable variable, const Choices& choices) {
  const auto choice = choices.find(inference_.Find(variable));
  return choice == choices.end() ? inference_.SpaceOf(variable) : choice->second;
}

TypeId Resolver::Resolve(TypeId type, std::span<const Variable> variables, const Choices& choices) {
  if (variables.empty()) return type;
  ir::Types& types = module_.types;
  const ir::Type info = types[type];
  if (info.is_array()) return types.Array(Resolve(info.element, variables, choices), info.count);
  const bool is_generic = info.space == Space::kGeneric;
  const Space space = is_generic ? SpaceOf(variables[0], choices) : info.space;
  if (space == Space::kGeneric) return ir::kU64;
  return types.Pointer(space, Resolve(info.element, variables.subspan(is_generic ? 1 : 0), choices),
                       info.access);
}

void Resolver::ResolveStruct(TypeId type) {
  const ir::Type info = module_.types[type];
  ir::Struct layout = module_.types.StructOf(type);
  if (layout.members.empty()) return;
  for (uint32_t i = 0; i < layout.members.size(); ++i) {
    layout.members[i].type = Resolve(layout.members[i].type, inference_.OfMember(type, i), {});
  }
  module_.types.DefineStruct(type, std::move(layout.members), info.size, info.alignment,
                             layout.is_union);
}

void Resolver::Fill(const Specializer::Instance& instance) {
  const auto& [source, id, signature] = instance;
  ir::Function& function = module_[id];
  // The target's own builtin would not accept a tagged pointer, so the writer must use our body.
  if (std::ranges::count(signature, Space::kGeneric) != 0) function.builtin = {};

  const Variables variables = inference_.OfSignature(source);
  Copy copy = {.source = source};
  for (size_t i = 0; i < signature.size(); ++i) {
    copy.choices[inference_.Find(variables[i])] = signature[i];
  }
  function.result_type =
      Resolve(function.result_type, inference_.OfResult(copy.source), copy.choices);
  for (uint32_t index = 0; index < function.inst_count(); ++index) {
    const InstId inst(index);
    function.SetType(inst,
                     Resolve(function[inst].type, inference_.Of(copy.source, inst), copy.choices));
  }
  ir::Builder builder(module_, function);
  for (const InstId inst : module_[copy.source].AllInsts()) {
    builder.MoveBefore(inst);
    ResolveInst(builder, copy, inst);
  }
}

void Resolver::ResolveInst(ir::Builder& builder, const Copy& copy, InstId inst) {
  ir::Function& function = builder.function();
  const Op op = function.op(inst);
  const TypeId type = function[inst].type;
  if (op == Op::kCall) {
    std::vector<Space> signature;
    for (const Variable variable : inference_.OfCall(copy.source, inst)) {
      signature.push_back(SpaceOf(variable, copy.choices));
    }
    const FunctionId callee = function.operand(inst, 0).function();
    function.SetOperand(inst, 0, specializer_.CopyFor(callee, signature, module_[callee].span));
  } else if (op == Op::kLet && type != module_[copy.source][inst].type) {
    const Value value = function.operand(inst, 0);
    if (value.constant()) function.Replace(inst, Retyped(value, type));
  } else if (op == Op::kPointerCast) {
    if (const Value cast = ResolveCast(builder, function.operand(inst, 0), type))
      function.Replace(inst, cast);
  } else if (ir::kComparisonOps.Has(op)) {
    ResolveComparison(builder, inst);
  } else if (op == Op::kIntegerToPointer && type == ir::kU64) {
    function.Replace(inst, builder.Convert(type, function.operand(inst, 0)));
  } else if (kTakePointers.Has(op) && builder.TypeOf(function.operand(inst, 0)) == ir::kU64) {
    ResolveUseOfTagged(builder, copy, inst);
  }
}

void Resolver::ResolveUseOfTagged(ir::Builder& builder, const Copy& copy, InstId inst) {
  ir::Function& function = builder.function();
  const ir::Function& source = module_[copy.source];
  const Value tagged = function.operand(inst, 0);
  const Op op = function.op(inst);
  if (op == Op::kPointerToInteger) {
    // If the module converts integers back to generic pointers, every converted pointer is tagged,
    // so we keep the tag. Otherwise we must remove it, so that the same address gives the same
    // integer whether or not its pointer happens to be tagged.
    const Value bits = inference_.makes_pointers() ? tagged : PlainAddress(builder, tagged);
    function.Replace(inst, builder.Convert(function[inst].type, bits));
  } else if (op == Op::kAccess || op == Op::kOffset) {
    pointers::Move move = pointers::MoveOf(module_, source, inst);
    move.index = function.Resolve(move.index);
    function.Rewrite(inst, Op::kAdd, {tagged, move.WideBytes(builder)});
  } else {
    const Value pointer = source.operand(inst, 0);
    const Variables variables = inference_.Of(copy.source, pointer);
    const TypeId pointee = module_.types.Pointee(module_.TypeOf(source, pointer));
    BranchOnTag(builder, inst, Resolve(pointee, std::span(variables).subspan(1), copy.choices));
  }
}

}  // namespace

void ResolveGenericSpace(ir::Module& module) {
  if (!ir::HasType(module, [](const ir::Type& type) { return type.space == Space::kGeneric; }))
    return;
  ir::Prune(module);
  ir::MapOperands(module, NameConstant);
  Resolver(module).Run();
  ir::Prune(module);
  ExpandPrivateAtomics(module);
}

}  // namespace refract::passes
