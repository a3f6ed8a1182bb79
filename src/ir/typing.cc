#include "ir/typing.h"

#include "base/concat.h"
#include "ir/op_table.h"
#include "ir/subgroup_matrix.h"
#include "ir/text/text.h"

namespace refract::ir {
namespace {

bool IsLanes(const Type& type) { return type.is_scalar() || type.is_vector(); }

TypeId AtomicValueType(const Types& types, TypeId pointer) {
  if (!types[pointer].is_pointer()) return kVoid;
  const Type pointee = types[types.Pointee(pointer)];
  return pointee.kind == TypeKind::kAtomic ? pointee.element : types.Pointee(pointer);
}

// Holds one op's operands, and applies the type rules to them.
class Typer {
 public:
  Typer(Module& module, const Function* function, Values operands)
      : module_(module), types_(module.types), function_(function), operands_(operands) {}

  TypeId Regular(const Signature& signature);
  TypeId ControlFlow(Op op, TypeId stated);
  TypeId Memory(Op op, TypeId stated);
  TypeId Composite(Op op, TypeId stated);
  TypeId Conversion(Op op, TypeId stated);
  TypeId MatrixProduct();
  TypeId SubgroupMatrix(Op op, TypeId stated) const;
  TypeId Texture(Op op, TypeId stated);

  bool ComparesPointers() const { return Count(2) && TypeAt(0).is_pointer() && IdAt(0) == IdAt(1); }

 private:
  static TypeId When(bool legal, TypeId type) { return legal ? type : TypeId(); }

  bool Count(size_t count) const { return operands_.size() == count; }
  // Returns an operand's type, or kVoid if the operand is missing or has no type.
  TypeId IdAt(size_t index) const {
    const Value value = index < operands_.size() ? operands_[index] : Value();
    if (value.inst()) return (*function_)[value.inst()].type;
    return value.constant() || value.global() ? module_.TypeOf(value) : kVoid;
  }
  Type TypeAt(size_t index) const { return types_[IdAt(index)]; }
  bool IsIndex(size_t index) const {
    return TypeAt(index).is_scalar() && TypeAt(index).of_integers();
  }
  bool IsConstantBelow(size_t index, uint32_t limit) const {
    const Value value = operands_[index];
    const auto number = module_.IntegerOf(value.inst() ? function_->Resolve(value) : value);
    return number && *number >= 0 && *number < limit;
  }

  bool Matches(Pattern pattern, TypeId t, size_t index);
  TypeId Call();
  TypeId Element(TypeId composite) const;
  bool Constructs(TypeId type) const;
  bool SuitsTexture(const ir::Texture& texture) const;

  Module& module_;
  Types& types_;
  const Function* function_;
  Values operands_;
};

TypeId Typer::Regular(const Signature& signature) {
  if (!Count(signature.arity)) return {};
  TypeId t = kVoid;
  for (size_t index = signature.arity; index-- > 0;) {
    if (signature.operands[index] == Pattern::kT) t = IdAt(index);
  }
  if (signature.operands[0] == Pattern::kAtomicT) t = AtomicValueType(types_, IdAt(0));
  if (signature.domain != 0 && (!HasShape(types_, types_[t], signature.shape) ||
                                (signature.domain & DomainOf(types_.ScalarOf(t))) == 0)) {
    return {};
  }
  for (size_t index = 0; index < signature.arity; ++index) {
    if (!Matches(signature.operands[index], t, index)) return {};
  }
  return Instantiate(types_, signature.result, t);
}

bool Typer::Matches(Pattern pattern, TypeId t, size_t index) {
  if (pattern == Pattern::kAtomicT) return true;  // T was taken from this operand.
  if (pattern != Pattern::kIntegersLikeT) return IdAt(index) == Instantiate(types_, pattern, t);
  return TypeAt(index).of_integers() && TypeAt(index).lanes() == types_[t].lanes();
}

TypeId Typer::ControlFlow(Op op, TypeId stated) {
  switch (op) {
    case Op::kIf:
      return When(Count(1) && IdAt(0) == kBool, stated);
    case Op::kSwitch:
      return When(Count(1) && IsIndex(0), kVoid);
    case Op::kYield:
      return When(Count(1) && IdAt(0) != kVoid, kVoid);
    case Op::kReturn:
      return When(Count(IdAt(0) == kVoid ? 0 : 1), kVoid);
    default:
      return Call();
  }
}

TypeId Typer::Call() {
  if (operands_.empty() || !operands_[0].function()) return {};
  const Function& callee = module_[operands_[0].function()];
  if (!Count(callee.parameters.size() + 1)) return {};
  for (size_t index = 0; index < callee.parameters.size(); ++index) {
    if (IdAt(index + 1) != callee[callee.parameters[index]].type) return {};
  }
  return callee.result_type;
}

TypeId Typer::Memory(Op op, TypeId stated) {
  if (op == Op::kVar) {
    if (!stated) return {};
    const Type pointer = types_[stated];
    return When(pointer.is_pointer() && pointer.space == Space::kFunction &&
                    (Count(0) || (Count(1) && IdAt(0) == pointer.element)),
                stated);
  }
  if (op == Op::kIntegerToPointer) {
    const bool is_address = IsIndex(0) || IdAt(0) == types_.Vector(kU32, 2);
    return When(Count(1) && is_address && stated && types_[stated].is_pointer(), stated);
  }
  const Type pointer = TypeAt(0);
  if (!pointer.is_pointer()) return {};
  const Type pointee = types_[pointer.element];
  switch (op) {
    case Op::kLoad:
      return When(Count(1) && pointer.element != kVoid && !pointee.is_runtime_array(),
                  pointer.element);
    case Op::kStore:
      return When(Count(2) && IdAt(1) == pointer.element && pointer.access != Access::kRead, kVoid);
    case Op::kAccess: {
      const TypeId element = Count(2) ? Element(pointer.element) : TypeId();
      return element ? types_.WithPointee(IdAt(0), element) : element;
    }
    case Op::kArrayLength:
      return When(Count(1) && pointee.is_runtime_array(), kU32);
    case Op::kOffset:
      return When(Count(2) && IsIndex(1) && pointer.element != kVoid, IdAt(0));
    case Op::kPointerCast:
      return When(Count(1) && stated && types_[stated].is_pointer(), stated);
    default:
      return When(Count(1) && stated && types_[stated].is_scalar() && types_[stated].of_integers(),
                  stated);
  }
}

// Returns the type of the element that operand 1 selects.
TypeId Typer::Element(TypeId composite) const {
  const Type type = types_[composite];
  if (!type.is_composite() || !IsIndex(1)) return {};
  if (!type.is_struct()) return type.element;
  const auto index = module_.IntegerOf(operands_[1]);
  if (!index || !IsConstantBelow(1, type.count)) return {};
  return types_.ElementOf(composite, static_cast<uint32_t>(*index));
}

bool Typer::Constructs(TypeId type) const {
  const Type info = types_[type];
  uint32_t count = 0;
  for (size_t index = 0; index < operands_.size(); ++index) {
    if (!info.is_composite() || count >= info.count) return false;
    const Type part = TypeAt(index);
    const bool is_lanes = info.is_vector() && part.is_vector();
    if ((is_lanes ? part.element : IdAt(index)) != types_.ElementOf(type, count)) return false;
    count += is_lanes ? part.count : 1;
  }
  return count == (types_.IsUnion(type) ? 1 : info.count);
}

TypeId Typer::Composite(Op op, TypeId stated) {
  const Type first = TypeAt(0);
  switch (op) {
    case Op::kLet:
      return When(Count(1) && IdAt(0) != kVoid, IdAt(0));
    case Op::kConstruct:
      return When(stated && Constructs(stated), stated);
    case Op::kSplat:
      return When(
          Count(1) && stated && types_[stated].is_vector() && types_[stated].element == IdAt(0),
          stated);
    case Op::kExtract:
      return Count(2) ? Element(IdAt(0)) : TypeId();
    case Op::kInsert:
      return When(Count(3) && IsConstantBelow(1, first.count) && Element(IdAt(0)) == IdAt(2),
                  IdAt(0));
    case Op::kSwizzle:
      if (!first.is_vector() || operands_.size() < 3) return {};
      for (size_t index = 1; index < operands_.size(); ++index) {
        if (!IsConstantBelow(index, first.count)) return {};
      }
      return types_.Vector(first.element, static_cast<uint32_t>(operands_.size() - 1));
    default: {
      const Type choice = TypeAt(1);
      return When(Count(3) && IdAt(1) == IdAt(2) && (IsLanes(choice) || choice.is_pointer()) &&
                      first.of_bools() && (first.is_scalar() || first.count == choice.lanes()),
                  IdAt(1));
    }
  }
}

TypeId Typer::Conversion(Op op, TypeId stated) {
  if (!stated || !Count(1)) return {};
  const Type from = TypeAt(0);
  const Type to = types_[stated];
  if (!IsLanes(from) || !IsLanes(to)) return {};
  if (op == Op::kBitcast)
    return When(!from.of_bools() && !to.of_bools() && from.size == to.size, stated);
  return When(
      from.lanes() == to.lanes() && (op == Op::kConvert || (from.of_floats() && to.of_integers())),
      stated);
}

TypeId Typer::MatrixProduct() {
  const Type left = TypeAt(0);
  const Type right = TypeAt(1);
  if (!Count(2) || !left.is_matrix() || !right.is_matrix() ||
      right.element != Instantiate(types_, Pattern::kRowOfT, IdAt(0))) {
    return {};
  }
  return types_.Matrix(types_.ScalarOf(IdAt(0)), right.count, types_[left.element].count);
}

TypeId Typer::SubgroupMatrix(Op op, TypeId stated) const {
  const Type result = types_[stated ? stated : kVoid];
  const Type pointer = TypeAt(kMatrixArray);
  const bool has_place = pointer.is_pointer() && types_[pointer.element].is_array() &&
                         IdAt(kMatrixOffset) == kU32 && IdAt(kMatrixStride) == kU32 &&
                         IdAt(kMatrixByColumns) == kBool && IsConstantBelow(kMatrixByColumns, 2);
  switch (op) {
    case Op::kSubgroupMatrixFill:
      return When(Count(1) && result.is_subgroup_matrix() && IdAt(0) == ShaderScalarOf(result),
                  stated);
    case Op::kSubgroupMatrixLoad:
      return When(Count(4) && has_place && result.is_subgroup_matrix(), stated);
    case Op::kSubgroupMatrixStore:
      return When(Count(5) && has_place && TypeAt(kStoredMatrix).is_subgroup_matrix() &&
                      pointer.access != Access::kRead,
                  kVoid);
    case Op::kSubgroupMatrixMultiply:
      return When(Count(2) && IsProduct(TypeAt(0), TypeAt(1), result), stated);
    case Op::kSubgroupMatrixMultiplyAdd:
      return When(Count(3) && IsProduct(TypeAt(0), TypeAt(1), TypeAt(2)), IdAt(2));
    default:
      return When(
          Count(2) && TypeAt(0).is_subgroup_matrix() && IdAt(1) == ShaderScalarOf(TypeAt(0)),
          IdAt(0));
  }
}

bool Typer::SuitsTexture(const ir::Texture& texture) const {
  const auto has = [&](TextureOperand operand) { return static_cast<bool>(operands_[operand]); };
  if (!has(kCoordinates)) return !has(kSampler) && !has(kLayer);
  const Type coordinates = TypeAt(kCoordinates);
  return coordinates.lanes() == texture.coordinate_count() &&
         coordinates.of_floats() == has(kSampler) && has(kLayer) == texture.arrayed &&
         (!has(kLevel) || TypeAt(kLevel).of_floats() == has(kSampler)) &&
         has(kSampleNumber) == texture.multisampled && has(kGradientX) == has(kGradientY) &&
         has(kDepthReference) == (TypeAt(kSampler).kind == TypeKind::kComparisonSampler);
}

TypeId Typer::Texture(Op op, TypeId stated) {
  const Type type = TypeAt(kTexture);
  if (!Count(kTextureOperandCount) || type.kind != TypeKind::kTexture ||
      !SuitsTexture(type.texture)) {
    return {};
  }
  TypeId texel = types_.Vector(type.element, 4);
  if (type.texture.format == kUnknownFormat &&
      (op == Op::kTextureLoad || op == Op::kTextureStore)) {
    const TypeId used = op == Op::kTextureLoad ? stated : IdAt(kTexel);
    if (used && types_[used].lanes() == 4 && types_[used].bits == 32) texel = used;
  }
  switch (op) {
    case Op::kTextureSample:
    case Op::kTextureLoad:
      return type.texture.kind == TextureClass::kDepth ? type.element : texel;
    case Op::kTextureGather:
      return texel;
    case Op::kTextureStore:
      return When(IdAt(kTexel) == texel, kVoid);
    case Op::kTextureFormat:
      return types_.Vector(kU32, 2);
    case Op::kTextureSize:
      return types_.Vector(
          kU32, type.texture.dimension == Dimension::kCube ? 2 : type.texture.coordinate_count());
    default:
      return kU32;
  }
}

}  // namespace

bool HasShape(const Types& types, const Type& type, Shape shape) {
  switch (shape) {
    case Shape::kScalarOrVector:
      return type.is_scalar() || type.is_vector();
    case Shape::kScalar:
      return type.is_scalar();
    case Shape::kVector:
      return type.is_vector();
    case Shape::kVector3:
      return type.is_vector() && type.count == 3;
    case Shape::kMatrix:
      return type.is_matrix();
    case Shape::kSquareMatrix:
      return type.is_matrix() && types[type.element].count == type.count;
  }
  return false;
}

TypeId ResultType(Module& module, const Function* function, Op op, Values operands, TypeId stated) {
  Typer typer(module, function, operands);
  const Signature& signature = Info(op).signature;
  if (signature.regular) {
    const TypeId type = typer.Regular(signature);
    return !type && kComparisonOps.Has(op) && typer.ComparesPointers() ? kBool : type;
  }
  switch (Info(op).category) {
    case Category::kControlFlow:
      return typer.ControlFlow(op, stated);
    case Category::kMemory:
    case Category::kRawPointer:
      return typer.Memory(op, stated);
    case Category::kComposite:
      return typer.Composite(op, stated);
    case Category::kConversion:
      return typer.Conversion(op, stated);
    case Category::kSubgroupMatrix:
      return typer.SubgroupMatrix(op, stated);
    case Category::kTexture:
      return typer.Texture(op, stated);
    default:
      return op == Op::kMatrixTimesMatrix ? typer.MatrixProduct() : TypeId();
  }
}

std::string DescribeMismatch(const Module& module, const Function* function, Op op,
                             Values operands) {
  std::string text = Concat("'", Info(op).name, "' does not take (");
  std::string_view separator;
  for (const Value operand : operands) {
    text += separator;
    separator = ", ";
    if (!operand || operand.function()) {
      text += '_';
    } else {
      text += PrintType(module,
                        operand.inst() ? (*function)[operand.inst()].type : module.TypeOf(operand));
    }
  }
  return text + ')';
}

TypeId Instantiate(Types& types, Pattern pattern, TypeId t) {
  switch (pattern) {
    case Pattern::kVoid:
      return kVoid;
    case Pattern::kT:
      return t;
    case Pattern::kScalarOfT:
      return types.ScalarOf(t);
    case Pattern::kBoolsLikeT:
      return types.WithScalar(t, kBool);
    case Pattern::kI32sLikeT:
      return types.WithScalar(t, kI32);
    case Pattern::kIntegersLikeT:
    case Pattern::kAtomicT:
      return {};
    case Pattern::kColumnOfT:
      return types[t].element;
    case Pattern::kRowOfT:
      return types.Vector(types.ScalarOf(t), types[t].count);
    case Pattern::kTransposeOfT:
      return types.Matrix(types.ScalarOf(t), types[types[t].element].count, types[t].count);
    case Pattern::kBool:
      return kBool;
    case Pattern::kI32:
      return kI32;
    case Pattern::kU32:
      return kU32;
    case Pattern::kVec2F32:
      return types.Vector(kF32, 2);
    case Pattern::kVec3F32:
      return types.Vector(kF32, 3);
    case Pattern::kVec4F32:
      return types.Vector(kF32, 4);
    case Pattern::kVec4I32:
      return types.Vector(kI32, 4);
    case Pattern::kVec3U32:
      return types.Vector(kU32, 3);
    case Pattern::kVec4U32:
      return types.Vector(kU32, 4);
  }
  return {};
}

TypeId SpellingType(const Module& module, const Function& function, InstId inst) {
  const Inst record = function[inst];
  if (record.operand_count == 0 || record.op == Op::kCall) return record.type;
  const Signature& signature = Info(record.op).signature;
  const auto type_at = [&](uint32_t index) {
    return module.TypeOf(function, function.operand(inst, index));
  };
  if (signature.operands[0] == Pattern::kAtomicT) return AtomicValueType(module.types, type_at(0));
  return type_at(signature.operands[0] != Pattern::kT && signature.operands[1] == Pattern::kT ? 1
                                                                                              : 0);
}

}  // namespace refract::ir
