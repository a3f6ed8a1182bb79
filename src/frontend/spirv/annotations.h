#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "frontend/spirv/instruction.h"

namespace refract::spirv_reader {

// The debug name and the decorations of an id, or of a struct's member.
struct Decorations {
  std::string name;  // An identifier, or empty.
  std::optional<Word> built_in, location, component, blend_source;
  std::optional<Word> set, binding, input_attachment, specialization_id;
  std::optional<Word> offset, array_stride, matrix_stride;
  bool block = false;
  bool buffer_block = false;
  bool row_major = false;
  bool non_writable = false;
  bool is_volatile = false;
  bool coherent = false;
  bool aliased = false;
  bool flat = false;
  bool no_perspective = false;
  bool centroid = false;
  bool sample = false;
  bool invariant = false;
  bool no_contraction = false;
};

class Annotations {
 public:
  // Takes an OpName, an OpDecorate or one of their variants. It refuses a decoration that would
  // change the program's meaning in a way that we cannot follow.
  void Add(const Instruction& inst);

  const Decorations& Of(Word id) const { return OfMember(id, kWhole); }
  const Decorations& OfMember(Word structure, Word member) const;
  bool has_non_uniform() const { return has_non_uniform_; }

 private:
  static constexpr Word kWhole = UINT32_MAX;

  // The decoration is the instruction's operand at `position`.
  void Decorate(Decorations& target, const Instruction& inst, size_t position);

  std::map<std::pair<Word, Word>, Decorations> decorations_;
  Decorations none_;
  bool has_non_uniform_ = false;
};

}  // namespace refract::spirv_reader
