#pragma once

#include <clang/AST/Decl.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Type.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include "frontend/opencl/linker.h"
#include "ir/module.h"

namespace refract::opencl {

// Converts Clang's types to the IR's. A type that the IR lacks is refused, with the error at `use`.
class TypeLowering {
 public:
  // With `trust_const`, a pointer to const in the global or generic space becomes a read-only
  // pointer.
  TypeLowering(ir::Module& module, const Linker& linker, bool trust_const)
      : module_(module), linker_(linker), trust_const_(trust_const) {}

  // Returns the type of a value. A sampler becomes a u32, an event a vec2<u32>, an atomic its plain
  // type, and an image a texture of floats.
  ir::TypeId ValueType(clang::QualType type, Span use);
  // Returns the type in memory, which differs only in that a bool is a u8.
  ir::TypeId MemoryType(clang::QualType type, Span use);
  // A pointer to an unsized array points to its elements. A pointer to any other incomplete type,
  // such as void, points to bytes.
  ir::TypeId PointerTo(clang::QualType pointee, Span use);
  // Returns the field's index in the IR's struct, which omits fields of size zero.
  uint32_t MemberIndex(const clang::FieldDecl& field);

 private:
  ir::TypeId Lower(const clang::Type& type, Span use);
  ir::TypeId LowerBuiltin(const clang::BuiltinType& type);
  ir::TypeId LowerArray(const clang::ConstantArrayType& type, Span use);
  ir::TypeId LowerRecord(const clang::RecordDecl& record);

  ir::Module& module_;
  const Linker& linker_;
  bool trust_const_;
  llvm::DenseMap<const clang::Type*, ir::TypeId> lowered_;
  // Keyed by a description of the layout, so that identical structs in different units are one
  // type.
  llvm::StringMap<ir::TypeId> records_;
  llvm::DenseMap<const clang::FieldDecl*, uint32_t> member_indices_;
};

// Whether the type is an empty struct or an array without a size. The IR's structs omit such
// fields.
bool TakesNoRoom(clang::QualType type, const clang::ASTContext& context);
bool TakesNoRoom(const clang::FieldDecl& field);
// Whether this element of an initializer list belongs to a field that takes no room.
bool InitializesNothing(const clang::Expr& init, const clang::ASTContext& context);

uint32_t ByteOffset(const clang::FieldDecl& field);

// Returns the variable's alignment if a target has to be told of it, and otherwise 0. A target has
// to be told when an attribute sets the alignment, and for vectors of more than 16 bytes, which
// some targets split.
uint32_t UnusualAlignment(const clang::VarDecl& variable);

}  // namespace refract::opencl
