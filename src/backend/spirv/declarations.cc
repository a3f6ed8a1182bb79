#include "backend/spirv/declarations.h"

#include "backend/spirv/limits.h"
#include "backend/spirv/spellings.h"
#include "backend/spirv/storage_class.h"
#include "base/concat.h"
#include "base/numbers.h"
#include "passes/common/stages.h"
#include "passes/common/symbolic_constants.h"

namespace refract::spirv {
namespace {

// Names are only a debugging aid, so we omit a longer one instead of refusing it.
constexpr size_t kMaxNameBytes = 1024;

bool EndsInRuntimeArray(const ir::Types& types, ir::TypeId type) {
  return types[type].is_struct() &&
         types[types.StructOf(type).members.back().type].is_runtime_array();
}

}  // namespace

void Declarations::Require(Feature feature, spv::Capability capability, std::string_view what) {
  if (!available_.Has(feature)) RefuseForLackOf(feature, span_, Concat(what, " need"));
  required_.Add(feature);
  binary_.Require(capability);
}

void Declarations::SetName(Word id, Name name) {
  if (!name || module_.names[name].size() > kMaxNameBytes) return;
  binary_.names.AddWithString(spv::OpName, {id}, module_.names[name]);
}

Word Declarations::Function(ir::FunctionId function) {
  Word& id = functions_[function];
  if (id == 0) id = binary_.NewId();
  return id;
}

WordList Declarations::Literal(ir::ConstantId scalar) const {
  const ir::Constant constant = module_.constants[scalar];
  const ir::Type type = module_.types[constant.type];
  const uint64_t bits = type.of_signed() ? SignExtend(constant.bits, type.bits) : constant.bits;
  WordList words = {static_cast<Word>(bits)};
  if (type.bits == 64) words.push_back(static_cast<Word>(bits >> 32));
  return words;
}

Word Declarations::DeclareConstant(ir::ConstantId id) {
  const ir::Constant constant = module_.constants[id];
  switch (constant.kind) {
    case ir::ConstantKind::kScalar:
      return constants_[id] = ScalarConstant(id, /*specializable=*/false);
    case ir::ConstantKind::kOverride:
      return constants_[id] = OverrideConstant(module_.overrides[constant.bits]);
    case ir::ConstantKind::kUnion:
    case ir::ConstantKind::kAddress:
      InternalError("a constant has no logical type");
    case ir::ConstantKind::kComposite:
      return constants_[id] = CompositeConstant(id);
    case ir::ConstantKind::kExpression:
      // Declaring the parts first keeps a long chain of overrides from overflowing the stack.
      passes::SymbolicMap(module_).Map(id, [&](ir::ConstantId part, const ValueList& /*parts*/) {
        const bool is_expression = module_.constants[part].kind == ir::ConstantKind::kExpression;
        if (is_expression && constants_.Get(part) == 0) {
          const Word declared = SymbolicConstant(part);
          constants_[part] = declared;
        }
        return Value(part);
      });
      return constants_[id];
  }
  InternalError("unknown kind of constant");
}

Word Declarations::ScalarConstant(ir::ConstantId id, bool specializable) {
  const ir::Constant constant = module_.constants[id];
  if (const ir::Type type = module_.types[constant.type]; type.is_subgroup_matrix())
    return AddConstant(spv::OpConstantComposite, constant.type,
                       {Constant(module_.Zero(type.element))});
  if (constant.type != ir::kBool) {
    return AddConstant(specializable ? spv::OpSpecConstant : spv::OpConstant, constant.type,
                       Literal(id));
  }
  if (specializable)
    return AddConstant(constant.bits != 0 ? spv::OpSpecConstantTrue : spv::OpSpecConstantFalse,
                       ir::kBool);
  return AddConstant(constant.bits != 0 ? spv::OpConstantTrue : spv::OpConstantFalse, ir::kBool);
}

// SPIR-V needs a default even where the source has none. We give 1, which is valid as a size too.
Word Declarations::OverrideConstant(const ir::Override& specialization) {
  const Value initial = specialization.initializer ? specialization.initializer
                                                   : module_.Number(specialization.type, 1);
  const Word id = ScalarConstant(initial.constant(), /*specializable=*/true);
  binary_.Decorate(id, spv::DecorationSpecId, {specialization.id.value()});
  SetName(id, specialization.name);
  return id;
}

void Declarations::AvoidNullVectors() {
  constexpr uint32_t kMostSpelledOut = 256;
  const ir::Types& types = module_.types;
  spells_out_zero_.emplace(
      types, [&types](ir::TypeId id) { return types[id].is_vector() && types[id].of_integers(); },
      [&types](ir::TypeId id) { return types[id].count > kMostSpelledOut; });
}

// A constant that is made of others.
Word Declarations::CompositeConstant(ir::ConstantId id) {
  const ir::Constant constant = module_.constants[id];
  const ir::Type type = module_.types[constant.type];
  if (module_.IsZero(id) && !(spells_out_zero_ && (*spells_out_zero_)(constant.type)))
    return AddConstant(spv::OpConstantNull, constant.type);
  RequireAtMost(type.count, kMaxOperands, "a constant", "elements", span_);

  WordList operands;
  for (uint32_t i = 0; i < type.count; ++i) operands.push_back(Constant(module_.Element(id, i)));
  return AddConstant(spv::OpConstantComposite, constant.type, operands);
}

Word Declarations::SymbolicConstant(ir::ConstantId id) {
  const ir::Constant constant = module_.constants[id];
  WordList operands;
  for (const ir::Value operand : module_.constants.Operands(id)) {
    operands.push_back(Constant(operand));
  }
  if (constant.op == ir::Op::kConstruct) {
    return AddConstant(spv::OpSpecConstantComposite, constant.type, operands);
  }
  Word opcode = spv::OpSelect;
  if (constant.op == ir::Op::kConvert) {
    // OpBitcast is not allowed here, but a sum may differ from its operands in signedness.
    opcode = spv::OpIAdd;
    operands.push_back(U32(0));
  } else if (constant.op != ir::Op::kSelect) {
    const Instruction instruction = InstructionFor(
        constant.op, module_.types[module_.TypeOf(module_.constants.Operand(id, 0))]);
    REFRACT_CHECK(instruction && !instruction.extended);
    opcode = instruction.number;
  }
  operands.insert(operands.begin(), opcode);
  return AddConstant(spv::OpSpecConstantOp, constant.type, operands);
}

Word Declarations::AddConstant(spv::Op opcode, ir::TypeId type, Words operands) {
  const Word type_id = Type(type);
  const Word id = binary_.NewId();
  binary_.declarations.Add(opcode, {type_id, id}, operands);
  return id;
}

Declarations::Variable Declarations::Global(ir::GlobalId global) {
  if (globals_[global].id == 0) globals_[global] = DeclareGlobal(module_[global]);
  return globals_[global];
}

Declarations::Variable Declarations::DeclareGlobal(const ir::Global& global) {
  SetSpan(global.span);
  const ir::Type pointer = module_.types[global.type];
  const bool needs_block =
      HasExplicitLayout(pointer.space) && !EndsInRuntimeArray(module_.types, pointer.element);
  Variable variable;
  if (global.part && global.part->array_size != 0) {
    // Each element declares the whole array, since Vulkan lets variables share a binding.
    const Word element =
        needs_block ? BlockAround(pointer.element) : TypeIn(pointer.space, pointer.element);
    const Word array =
        binary_.SharedType(spv::OpTypeArray, {element, U32(global.part->array_size)});
    variable = {.id = AddVariable(pointer.space, array),
                .wrapped = needs_block,
                .element = U32(global.part->element),
                .element_pointer = PointerType(pointer.space, element)};
  } else if (needs_block) {
    variable = {AddVariable(pointer.space, BlockAround(pointer.element)), /*wrapped=*/true};
  } else if (global.varying.role == ir::OutputRole::kSampleMask) {
    const Word masks = Type(module_.types.Array(pointer.element, 1));
    variable = {AddVariable(pointer.space, masks), /*wrapped=*/true};
  } else {
    const Word pointee = TypeIn(pointer.space, pointer.element);
    variable.id = global.initializer
                      ? AddVariable(pointer.space, pointee, {Constant(global.initializer)})
                      : AddVariable(pointer.space, pointee);
  }
  SetName(variable.id, global.name);
  return variable;
}

Word Declarations::BuiltInVariable(ir::Op op, ir::TypeId type, ir::FunctionId reader) {
  if (kOfBothStages.Has(op) && !stages_) stages_ = passes::FindStages(module_);
  const bool is_vertex_copy = kOfBothStages.Has(op) && stages_->Get(reader) == Stage::kVertex;
  for (const BuiltIn& built_in : built_ins_) {
    if (built_in.op == op && built_in.is_vertex_copy == is_vertex_copy) return built_in.id;
  }
  const Word id = AddVariable(ir::Space::kInput, Type(type));
  binary_.Decorate(id, spv::DecorationBuiltIn, {static_cast<Word>(BuiltInFor(op))});
  built_ins_.push_back({op, id, is_vertex_copy});
  return id;
}

Word Declarations::AddVariable(ir::Space space, Word pointee, Words initializer) {
  const Word type = PointerType(space, pointee);
  const Word id = binary_.NewId();
  binary_.declarations.Add(spv::OpVariable, {type, id, StorageClassOf(space)}, initializer);
  return id;
}

}  // namespace refract::spirv
