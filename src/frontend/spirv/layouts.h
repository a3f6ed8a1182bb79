// SPIR-V states every offset and stride in a buffer, and the IR derives strides from types. Where
// the two differ, the buffer gets another type than its values have:
//
//   an array or a matrix with a wider stride   an array of structs, each an element and its padding
//   a row-major matrix                         the transposed matrix
//   a vector without its usual alignment       an array of scalars
//
// places.h loads and stores through such types.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "frontend/spirv/instruction.h"
#include "ir/module.h"

namespace refract::spirv_reader {

struct Context;

struct Layout {
  TypeId stored;
  bool is_plain = false;             // Values have the type `stored` too.
  bool is_unsized = false;           // It is, or ends in, a runtime-sized array.
  bool is_padded = false;            // Each element is the only member of a struct.
  bool is_transposed = false;        // The elements are a matrix's rows.
  std::vector<const Layout*> parts;  // A struct's members, or else the element.
  std::vector<uint32_t> positions;   // For each member, its index in `stored`.
};

class Layouts {
 public:
  explicit Layouts(Context& context) : context_(context) {}

  // Lays out the struct of a buffer or of the push constants.
  const Layout& OfBlock(const Instruction& structure) { return Of(structure, {}); }

 private:
  // What a member's surroundings decide, for all that it holds down to the next struct.
  struct Rules {
    Word matrix_stride = 0;
    bool row_major = false;
    bool packs_vectors = false;  // This one reaches into structs too.

    Rules Packed() const { return {matrix_stride, row_major, true}; }
    auto operator<=>(const Rules&) const = default;
  };

  const Layout& Of(const Instruction& type, Rules rules);
  const Layout& OfLanes(TypeId type, bool is_packed);
  Layout OfArray(const Instruction& type, Rules rules);
  Layout OfMatrix(const Instruction& type, Rules rules);
  Layout OfStruct(const Instruction& type, bool packs_vectors);
  const Layout& OfMember(const Instruction& type, uint32_t index, uint64_t room,
                         bool packs_vectors);
  // Whether the layout may start at that offset, and needs no more than `room` bytes.
  bool Fits(const Layout& layout, uint64_t offset, uint64_t room) const;
  // With a `count` of 0, the array is runtime-sized.
  Layout Repeat(const Layout& element, uint32_t count, Word stride, const Instruction& type);

  Context& context_;
  std::map<std::pair<Word, Rules>, Layout> of_types_;
  std::map<std::pair<TypeId, bool>, Layout> of_lanes_;
  std::map<std::pair<TypeId, Word>, TypeId> padded_types_;
};

}  // namespace refract::spirv_reader
