#pragma once

#include <clang/AST/Decl.h>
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

  // Samplers and events are u32s, an atomic is its plain type, and an image holds floats.
  ir::TypeId ValueType(clang::QualType type, Span use);
  // The same, but a bool is a byte.
  ir::TypeId MemoryType(clang::QualType type, Span use);
  // A pointer to something that has no size points to bytes, or to an unsized array's elements.
  ir::TypeId PointerTo(clang::QualType pointee, Span use);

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
};

// Whether the field is an array of no size, which the IR's struct leaves out.
bool IsFlexibleArray(const clang::FieldDecl& field);
// The field's index in the IR's struct.
uint32_t MemberIndex(const clang::FieldDecl& field);
uint32_t ByteOffset(const clang::FieldDecl& field);

}  // namespace refract::opencl
