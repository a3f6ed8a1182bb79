// A pointer in the storage class PhysicalStorageBuffer is a buffer's device address. We keep it as
// a u64, so it can be stored, chosen and passed like any number, and a struct can point to its own
// type. An access chain adds offsets to that number. A load or a store goes part by part, and turns
// the address of each scalar or vector into a pointer.
//
// Nothing can check the bounds of such an access, so passes/safety/admit_addresses.h refuses it
// unless the host allows it.
#pragma once

#include <map>

#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {

// It serves one function, and works on the translator's current instruction.
class Addresses {
 public:
  explicit Addresses(Translator& t) : t_(t) {}

  bool IsAddress(Word id) const;
  // Whether the instruction copies an address, moves it or accesses the memory there.
  bool GoesThroughAddress() const;
  // Translates such an instruction. A store gives no value.
  Value Translate();

 private:
  // What a struct's member says about all that it holds. A pointer's type does not say it.
  struct Surroundings {
    Word matrix_stride = 0;
    bool row_major = false;
    Word lane_stride = 0;  // It is set only for a column of a row-major matrix.
    bool is_volatile = false;
  };

  // The memory that is `offset` bytes past `base`.
  struct Target {
    Value base;
    uint64_t offset = 0;
    uint64_t base_alignment = 1;
    const Instruction* type = nullptr;
    Surroundings around;
  };

  const Instruction& TypeOfId(Word id) const;
  Target FirstOperand();
  // Applies the memory operands that start at `position`.
  Target WithMemoryOperands(Target target, size_t position) const;
  void Advance(Target& target, Value index, Word stride);
  Target PartOf(Target target, Value index);
  Value AddressOf(const Target& target);
  Value PointerTo(const Target& target);
  bool IsOneAccess(const Target& target);
  Value Load(const Target& target);
  void Store(const Target& target, Value value);
  Value TranslateChain();

  Translator& t_;
  std::map<Word, Surroundings> surroundings_;  // By the id of an access chain.
};

}  // namespace refract::spirv_reader
