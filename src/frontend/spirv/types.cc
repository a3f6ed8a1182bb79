#include "frontend/spirv/types.h"

#include <algorithm>
#include <utility>

#include "frontend/spirv/context.h"

namespace refract::spirv_reader {
namespace {

// How many of the type's first operands are the types of its parts.
size_t CountParts(const Instruction& type) {
  switch (type.op) {
    case spv::OpTypeStruct:
      return type.size();
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
    case spv::OpTypeArray:
    case spv::OpTypeRuntimeArray:
    case spv::OpTypeImage:
    case spv::OpTypeSampledImage:
      return 1;
    case spv::OpTypeVoid:
    case spv::OpTypeBool:
    case spv::OpTypeInt:
    case spv::OpTypeFloat:
    case spv::OpTypeSampler:
    case spv::OpTypePointer:
    case spv::OpTypeFunction:
    case spv::OpTypeAccelerationStructureKHR:
    case spv::OpTypeRayQueryKHR:
      return 0;
    default:
      type.Unsupported(type.name(), " outside a function");
  }
}

TypeId NumberType(const Instruction& type) {
  const Word bits = type[0];
  const bool is_float = type.op == spv::OpTypeFloat;
  if (is_float && type.size() > 1) type.Unsupported("OpTypeFloat with an encoding");
  if (bits != 16 && bits != 32 && bits != 64 && (is_float || bits != 8)) {
    type.Reject("a number cannot have ", bits, " bits");
  }
  if (is_float) return ir::Types::Scalar(ir::TypeKind::kFloat, bits);
  return ir::Types::Scalar(type[1] != 0 ? ir::TypeKind::kSigned : ir::TypeKind::kUnsigned, bits);
}

}  // namespace

// The margin lets a later rounding to any alignment fit too.
void RequireTypeFits(uint64_t bytes, const Instruction& type) {
  constexpr uint64_t kLargestAlignment = 32;
  if (bytes + kLargestAlignment <= limits::kMaxTypeBytes) return;
  Refuse(DiagnosticCode::kLimit, type.span, "a type must be smaller than ",
         SizePast(limits::kMaxTypeBytes));
}

TypeTable::TypeTable(Context& context)
    : context_(context), entries_(context.listing.declarations().size()) {}

void TypeTable::Declare(const Instruction& type) {
  uint32_t depth = 0;
  for (size_t part = 0, count = CountParts(type); part < count; ++part) {
    // A pointer may be declared ahead, and we never look through one here.
    if (context_.listing.Definition(type[part], type).op == spv::OpTypePointer) continue;
    depth = std::max(depth, entries_[Find(type[part], type).index].depth);
  }
  RequireWithin(depth, spirv_limits::kMaxTypeDepth, "this type nests deeper", type.span);
  entries_[type.index].depth = depth + 1;
}

const Instruction& TypeTable::Find(Word id, const Instruction& user) const {
  const Instruction& type = context_.listing.Definition(id, user);
  if (type.index >= entries_.size() || entries_[type.index].depth == 0) {
    user.Reject('%', id, " is not a type that was declared earlier");
  }
  return type;
}

TypeId TypeTable::ValueType(const Instruction& type) {
  TypeId& known = entries_[type.index].value_type;
  if (!known) known = Translate(type);
  return known;
}

bool TypeTable::AdoptValueType(const Instruction& structure, TypeId stored) {
  TypeId& known = entries_[structure.index].value_type;
  if (!known) known = stored;
  return known == stored;
}

uint32_t TypeTable::LengthOf(const Instruction& array) const {
  const Value length = context_.constants[context_.listing.Definition(array[1], array).index];
  const int64_t count = context_.module.IntegerOf(length).value_or(0);
  if (count <= 0) array.Reject("its length is not a positive constant");
  RequireTypeFits(count, array);
  return static_cast<uint32_t>(count);
}

TypeId TypeTable::Translate(const Instruction& type) {
  ir::Types& types = context_.module.types;
  switch (type.op) {
    case spv::OpTypeBool:
      return ir::kBool;
    case spv::OpTypeInt:
    case spv::OpTypeFloat:
      return NumberType(type);
    case spv::OpTypeVector: {
      const TypeId lane = ValueType(PartOf(type));
      if (!types[lane].is_scalar() || type[1] < 2 || type[1] > 4)
        type.Reject("a vector has 2 to 4 scalars");
      return types.Vector(lane, type[1]);
    }
    case spv::OpTypeMatrix: {
      const ir::Type column = types[ValueType(PartOf(type))];
      if (!column.is_vector() || !column.of_floats() || type[1] < 2 || type[1] > 4)
        type.Reject("a matrix has 2 to 4 vectors of floats");
      return types.Matrix(column.element, type[1], column.count);
    }
    case spv::OpTypeArray: {
      const TypeId element = ValueType(PartOf(type));
      RequireTypeFits(uint64_t{LengthOf(type)} * types.Stride(element), type);
      return types.Array(element, LengthOf(type));
    }
    case spv::OpTypeStruct:
      return TranslateStruct(type);
    case spv::OpTypePointer:
      if (IsAddressType(type)) return ir::kU64;
      type.Unsupported(
          "a pointer that is stored, chosen or returned (the capability VariablePointers)");
    case spv::OpTypeVoid:
    case spv::OpTypeFunction:
    case spv::OpTypeRuntimeArray:
      type.Reject("no value can have this type");
    default:
      type.Unsupported("a value or a local variable of ", type.name());
  }
}

TypeId TypeTable::TranslateStruct(const Instruction& type) {
  ir::Types& types = context_.module.types;
  std::vector<ir::Member> members;
  uint64_t most_bytes = 0;
  for (uint32_t index = 0; index < type.size(); ++index) {
    const TypeId member = ValueType(PartOf(type, index));
    members.push_back({MemberName(type, index), member});
    most_bytes += uint64_t{types[member].size} + types[member].alignment;
  }
  RequireTypeFits(most_bytes, type);
  // No target has empty structs.
  if (members.empty()) members.push_back({context_.NameFor("unused"), ir::kU32});
  return types.NaturalStruct(StructName(type), std::move(members));
}

Name TypeTable::StructName(const Instruction& structure) {
  const std::string& name = context_.annotations.Of(structure.result).name;
  return context_.NameFor(name.empty() ? Concat("Struct", structure.result) : name);
}

Name TypeTable::MemberName(const Instruction& structure, uint32_t index) {
  const std::string& name = context_.annotations.OfMember(structure.result, index).name;
  return context_.NameFor(name.empty() ? Concat("member", index) : name);
}

}  // namespace refract::spirv_reader
