#include "frontend/opencl/types.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/RecordLayout.h>

#include <utility>
#include "base/budget.h"
#include "base/concat.h"

namespace refract::opencl {
namespace {

using clang::BuiltinType;
using llvm::dyn_cast;

// Whether the type's alignment comes from an `aligned` attribute on the type or on a member at any
// depth. Only a member that is as aligned as the whole type can be the cause.
bool HasAlignedAttribute(clang::QualType type, const clang::ASTContext& context) {
  if (type->isIncompleteType()) return false;
  if (context.isAlignmentRequired(type)) return true;
  const clang::RecordDecl* record = context.getBaseElementType(type)->getAsRecordDecl();
  if (record == nullptr) return false;
  const clang::CharUnits alignment = context.getTypeAlignInChars(type);
  for (const clang::FieldDecl* field : record->fields()) {
    if (field->getMaxAlignment() != 0) return true;
    if (field->getType()->isIncompleteType()) continue;
    if (context.getTypeAlignInChars(field->getType()) == alignment) {
      return HasAlignedAttribute(field->getType(), context);
    }
  }
  return false;
}

bool IsUnsizedArray(clang::QualType type) {
  const auto* array = dyn_cast<clang::ConstantArrayType>(type.getCanonicalType());
  return type->isIncompleteArrayType() || (array != nullptr && array->isZeroSize());
}

ir::Space SpaceOf(clang::LangAS space) {
  switch (space) {
    case clang::LangAS::opencl_global:
      return ir::Space::kStorage;
    case clang::LangAS::opencl_local:
      return ir::Space::kWorkgroup;
    case clang::LangAS::opencl_constant:
      return ir::Space::kConstant;
    case clang::LangAS::opencl_generic:
      return ir::Space::kGeneric;
    default:
      return ir::Space::kFunction;
  }
}

std::optional<ir::Texture> TextureOf(BuiltinType::Kind kind) {
  struct Image {
    BuiltinType::Kind read_only, write_only, read_write;
    ir::Dimension dimension;
    bool arrayed;
  };
  using enum BuiltinType::Kind;
  using enum ir::Dimension;
  static constexpr auto kImages = std::to_array<Image>({
      {OCLImage1dRO, OCLImage1dWO, OCLImage1dRW, k1D, false},
      {OCLImage1dArrayRO, OCLImage1dArrayWO, OCLImage1dArrayRW, k1D, true},
      {OCLImage1dBufferRO, OCLImage1dBufferWO, OCLImage1dBufferRW, kBuffer, false},
      {OCLImage2dRO, OCLImage2dWO, OCLImage2dRW, k2D, false},
      {OCLImage2dArrayRO, OCLImage2dArrayWO, OCLImage2dArrayRW, k2D, true},
      {OCLImage3dRO, OCLImage3dWO, OCLImage3dRW, k3D, false},
  });
  for (const Image& image : kImages) {
    ir::Texture texture = {.dimension = image.dimension, .arrayed = image.arrayed};
    if (kind == image.read_only) return texture;
    texture.kind = ir::TextureClass::kStorage;
    texture.access = kind == image.write_only ? ir::Access::kWrite : ir::Access::kReadWrite;
    if (kind == image.write_only || kind == image.read_write) return texture;
  }
  return std::nullopt;
}

std::string NameOf(const clang::RecordDecl& record) {
  const clang::TypedefNameDecl* alias = record.getTypedefNameForAnonDecl();
  return alias != nullptr ? alias->getNameAsString() : record.getNameAsString();
}

// Appends a description of the record to `out`. Two records, even from different units, can share
// an IR type if their descriptions are equal. A record that is already in `seen` is described by
// its position there, which ends cycles.
void Describe(const clang::RecordDecl& record, std::vector<const clang::RecordDecl*>& seen,
              std::string& out) {
  const auto earlier = llvm::find(seen, &record);
  if (earlier != seen.end()) return Append(out, '#', earlier - seen.begin());
  seen.push_back(&record);
  if (seen.size() > clang_limits::kMaxLinkedStructs) return;
  const clang::ASTRecordLayout& layout = record.getASTContext().getASTRecordLayout(&record);
  Append(out, NameOf(record), record.isUnion() ? '|' : '{', layout.getSize().getQuantity(), ' ',
         layout.getAlignment().getQuantity());
  clang::PrintingPolicy policy = record.getASTContext().getPrintingPolicy();
  policy.AnonymousTagLocations = false;
  policy.SuppressScope = true;  // Otherwise a nested struct's name includes every enclosing one.
  for (const clang::FieldDecl* field : record.fields()) {
    const clang::QualType type = field->getType().getCanonicalType();
    Append(out, ';', ByteOffset(*field), ' ', field->getNameAsString(), ' ',
           type.getAsString(policy));
    const clang::Type* inner = type.getTypePtr();
    while (inner != inner->getPointeeOrArrayElementType()) {
      inner = inner->getPointeeOrArrayElementType();
    }
    if (inner->isRecordType() && !inner->isIncompleteType()) {
      Describe(*inner->getAsRecordDecl(), seen, out);
    } else if (const auto* values =
                   llvm::dyn_cast_or_null<clang::EnumDecl>(inner->getAsTagDecl())) {
      out += values->getIntegerType().getAsString(policy);
    }
  }
  out += '}';
}

}  // namespace

bool TakesNoRoom(clang::QualType type, const clang::ASTContext& context) {
  if (!type->isArrayType() && !type->isRecordType()) return false;
  return type->isIncompleteType() || context.getTypeSize(type) == 0;
}

bool TakesNoRoom(const clang::FieldDecl& field) {
  return TakesNoRoom(field.getType(), field.getASTContext());
}

bool InitializesNothing(const clang::Expr& init, const clang::ASTContext& context) {
  // A flexible array that is given elements does take room.
  if (init.getType()->isIncompleteArrayType()) {
    return llvm::isa<clang::ImplicitValueInitExpr, clang::NoInitExpr>(init);
  }
  return TakesNoRoom(init.getType(), context);
}

uint32_t ByteOffset(const clang::FieldDecl& field) {
  return static_cast<uint32_t>(field.getASTContext().getFieldOffset(&field) / 8);
}

TypeId TypeLowering::ValueType(clang::QualType type, Span use) {
  const clang::Type* canonical = type.getCanonicalType().getTypePtr();
  if (const TypeId known = lowered_.lookup(canonical)) return known;
  const TypeId result = Lower(*canonical, use);
  if (!result) {
    Refuse(use,
           Concat("the type '", type.getUnqualifiedType().getAsString(), "' is not supported"));
  }
  lowered_[canonical] = result;
  return result;
}

TypeId TypeLowering::MemoryType(clang::QualType type, Span use) {
  const TypeId result = ValueType(type, use);
  return result == ir::kBool ? ir::kU8 : result;
}

TypeId TypeLowering::PointerTo(clang::QualType pointee, Span use) {
  pointee = pointee.getCanonicalType();
  const ir::Space space = SpaceOf(pointee.getAddressSpace());
  const bool shared = space == ir::Space::kStorage || space == ir::Space::kGeneric;
  const bool read_only =
      space == ir::Space::kConstant || (shared && trust_const_ && pointee.isConstQualified());
  if (IsUnsizedArray(pointee)) pointee = pointee->getAsArrayTypeUnsafe()->getElementType();
  const TypeId element = pointee->isIncompleteType() ? ir::kU8 : MemoryType(pointee, use);
  return module_.types.Pointer(space, element,
                               read_only ? ir::Access::kRead : ir::Access::kReadWrite);
}

uint32_t TypeLowering::MemberIndex(const clang::FieldDecl& field) {
  if (!member_indices_.contains(&field)) {
    uint32_t index = 0;
    for (const clang::FieldDecl* other : field.getParent()->fields()) {
      if (!TakesNoRoom(*other)) member_indices_[other] = index++;
    }
  }
  return member_indices_.at(&field);
}

TypeId TypeLowering::Lower(const clang::Type& type, Span use) {
  if (const auto* builtin = dyn_cast<BuiltinType>(&type)) return LowerBuiltin(*builtin);
  if (const auto* array = dyn_cast<clang::ConstantArrayType>(&type)) return LowerArray(*array, use);
  if (const auto* atomic = dyn_cast<clang::AtomicType>(&type)) {
    return ValueType(atomic->getValueType(), use);
  }
  if (const auto* vector = dyn_cast<clang::VectorType>(&type)) {
    const uint32_t lanes = vector->getNumElements();
    const TypeId lane = ValueType(vector->getElementType(), use);
    if (lane == ir::kBool || !llvm::is_contained({2U, 3U, 4U, 8U, 16U}, lanes)) return {};
    return module_.types.Vector(lane, lanes);
  }
  if (type.isPointerType()) return PointerTo(type.getPointeeType(), use);
  if (type.isIncompleteType()) return {};
  if (type.isRecordType()) return LowerRecord(*type.getAsRecordDecl());
  if (const auto* enumeration = llvm::dyn_cast_or_null<clang::EnumDecl>(type.getAsTagDecl())) {
    return ValueType(enumeration->getIntegerType(), use);
  }
  return {};
}

TypeId TypeLowering::LowerBuiltin(const BuiltinType& type) {
  switch (type.getKind()) {
    case BuiltinType::Void:
      return ir::kVoid;
    case BuiltinType::Bool:
      return ir::kBool;
    case BuiltinType::Char_S:
    case BuiltinType::SChar:
      return ir::kI8;
    case BuiltinType::UChar:
      return ir::kU8;
    case BuiltinType::Short:
      return ir::kI16;
    case BuiltinType::UShort:
      return ir::kU16;
    case BuiltinType::Int:
      return ir::kI32;
    case BuiltinType::UInt:
    case BuiltinType::OCLSampler:
      return ir::kU32;
    case BuiltinType::OCLEvent:
      return module_.types.Vector(ir::kU32, 2);  // It has a pointer's size.
    case BuiltinType::Long:
    case BuiltinType::LongLong:
      return ir::kI64;
    case BuiltinType::ULong:
    case BuiltinType::ULongLong:
      return ir::kU64;
    case BuiltinType::Half:
    case BuiltinType::Float16:
      return ir::kF16;
    case BuiltinType::Float:
      return ir::kF32;
    case BuiltinType::Double:
      return ir::kF64;
    default:
      const std::optional<ir::Texture> texture = TextureOf(type.getKind());
      return texture ? module_.types.TextureOf(ir::kF32, *texture) : TypeId();
  }
}

TypeId TypeLowering::LowerArray(const clang::ConstantArrayType& type, Span use) {
  const TypeId element = MemoryType(type.getElementType(), use);
  const uint64_t count = type.getZExtSize();
  if (count == 0) return {};
  if (count > limits::kMaxTypeBytes / module_.types.Stride(element)) {
    Refuse(DiagnosticCode::kLimit, use,
           Concat("an array must be smaller than ", SizePast(limits::kMaxTypeBytes)));
  }
  return module_.types.Array(element, static_cast<uint32_t>(count));
}

TypeId TypeLowering::LowerRecord(const clang::RecordDecl& record) {
  const Span span = linker_.SpanOf(record);
  const clang::ASTRecordLayout& layout = record.getASTContext().getASTRecordLayout(&record);
  const auto alignment = static_cast<uint32_t>(layout.getAlignment().getQuantity());
  // No target has an empty struct, so it gets a byte that is never read.
  const bool is_empty = layout.getSize().isZero();
  const int64_t size = is_empty ? alignment : layout.getSize().getQuantity();
  if (std::cmp_greater(size, limits::kMaxTypeBytes))
    Refuse(DiagnosticCode::kLimit, span,
           Concat("a struct must be smaller than ", SizePast(limits::kMaxTypeBytes)));

  std::string description;
  std::vector<const clang::RecordDecl*> seen;
  Describe(record, seen, description);
  RequireWithin(seen.size(), clang_limits::kMaxLinkedStructs,
                "this struct's members and pointers lead to more structs", span);
  if (const TypeId known = records_.lookup(description)) return known;
  const std::string name = NameOf(record);
  const TypeId id = module_.types.DeclareStruct(
      name.empty() ? module_.names.InternOwn("Anonymous") : module_.names.Intern(name), span);
  records_[description] = id;
  // A member may point to an array of this struct, which needs the size.
  module_.types.DefineStruct(id, {}, static_cast<uint32_t>(size), alignment);

  std::vector<ir::Member> members;
  if (is_empty) members.push_back({module_.names.Intern("unused"), ir::kU8, 0});
  for (const clang::FieldDecl* field : record.fields()) {
    if (TakesNoRoom(*field)) continue;
    const Span field_span = linker_.SpanOf(*field);
    if (field->isBitField()) Refuse(field_span, "bit-fields are not supported");
    const std::string member = field->getIdentifier() != nullptr
                                   ? field->getNameAsString()
                                   : Concat("anonymous", members.size());
    members.push_back({module_.names.Intern(member), MemoryType(field->getType(), field_span),
                       ByteOffset(*field)});
  }
  module_.types.DefineStruct(id, std::move(members), static_cast<uint32_t>(size), alignment,
                             record.isUnion());
  return id;
}

uint32_t UnusualAlignment(const clang::VarDecl& variable) {
  const clang::ASTContext& context = variable.getASTContext();
  const auto alignment = static_cast<uint32_t>(context.getDeclAlign(&variable).getQuantity());
  constexpr uint32_t kWidestCommonVector = 16;
  const bool is_unusual = alignment > kWidestCommonVector || variable.getMaxAlignment() != 0 ||
                          HasAlignedAttribute(variable.getType(), context);
  return is_unusual ? alignment : 0;
}

}  // namespace refract::opencl
