#pragma once

#include <cstdint>
#include <vector>

#include "frontend/spirv/instruction.h"
#include "ir/module.h"

namespace refract::spirv_reader {

struct Context;

// A SPIR-V type is known by the instruction that declares it. It gets an IR type only when that is
// asked for, so a type that nothing uses is neither refused nor named in the output.
class TypeTable {
 public:
  explicit TypeTable(Context& context);

  // Checks that the type's parts come before it. It refuses an instruction that declares no type.
  void Declare(const Instruction& type);
  // Rejects `user` if the id is not a type that has been declared.
  const Instruction& Find(Word id, const Instruction& user) const;

  // The type that a value has, and so does memory that the host cannot see.
  TypeId ValueType(const Instruction& type);
  TypeId ValueType(Word id, const Instruction& user) { return ValueType(Find(id, user)); }
  // Lets a struct's values have the type that it has in buffers. Returns false if that is too late.
  bool AdoptValueType(const Instruction& structure, TypeId stored);

  uint32_t LengthOf(const Instruction& array) const;
  // The type of a composite's part. Only a struct needs `index`.
  const Instruction& PartOf(const Instruction& composite, uint32_t index = 0) const {
    return Find(composite[composite.op == spv::OpTypeStruct ? index : 0], composite);
  }
  Name StructName(const Instruction& structure);
  Name MemberName(const Instruction& structure, uint32_t index);

 private:
  struct Entry {
    uint32_t depth = 0;  // 0 until the type is declared.
    TypeId value_type;
  };

  TypeId Translate(const Instruction& type);
  TypeId TranslateStruct(const Instruction& type);

  Context& context_;
  std::vector<Entry> entries_;  // By the index of the instruction.
};

constexpr bool IsHandleType(spv::Op op) {
  return op == spv::OpTypeImage || op == spv::OpTypeSampler || op == spv::OpTypeSampledImage;
}

// Whether the type is a buffer address. See addresses.h.
inline bool IsAddressType(const Instruction& type) {
  return type.op == spv::OpTypePointer && type[0] == spv::StorageClassPhysicalStorageBuffer;
}

inline TypeId Transposed(ir::Types& types, TypeId matrix) {
  return types.Matrix(types.ScalarOf(matrix), types[types[matrix].element].count,
                      types[matrix].count);
}

void RequireTypeFits(uint64_t bytes, const Instruction& type);

}  // namespace refract::spirv_reader
