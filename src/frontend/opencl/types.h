#pragma once

#include <clang/AST/Decl.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Type.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include "frontend/opencl/linker.h"
#include "ir/module.h"

namespace refract::opencl {

// Clang's types as the IR's. A type that the IR lacks is refused at `use`.
class TypeLowering {
 public:
  // With `trust_const`, a pointer to const in shared memory becomes a read-only pointer.
  TypeLowering(ir::Module& module, const Linker& linker, bool trust_const)
      : module_(module), linker_(linker), trust_const_(trust_const) {}

  // A sampler is a u32 and an event two, an atomic is its plain type, and an image holds floats.
  ir::TypeId ValueType(clang::QualType type, Span use);
  // The same, but a bool is a byte.
  ir::TypeId MemoryType(clang::QualType type, Span use);
  // A pointer to something that has no size points to bytes, or to an unsized array's elements.
  ir::TypeId PointerTo(clang::QualType pointee, Span use);
  // The index in the IR's struct of a field that takes room.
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
  llvm::StringMap<ir::TypeId> records_;  // By description, so that units share their structs.
  llvm::DenseMap<const clang::FieldDecl*, uint32_t> member_indices_;
};

// Whether it is an empty struct, or an array of no size. The IR's struct leaves out such a field.
bool TakesNoRoom(clang::QualType type, const clang::ASTContext& context);
bool TakesNoRoom(const clang::FieldDecl& field);
// Whether that element of an initializer list stands for such a field.
bool InitializesNothing(const clang::Expr& init, const clang::ASTContext& context);

uint32_t ByteOffset(const clang::FieldDecl& field);

// The variable's alignment if a target might not give it unasked, and otherwise 0. That is so where
// an attribute sets it, and for wide vectors, which some targets split.
uint32_t UnusualAlignment(const clang::VarDecl& variable);

}  // namespace refract::opencl
