// OpenGL ES cannot state a member's offset, so we add members of padding wherever its rules would
// put something sooner than the source does.
//
//   struct { @size(12) a: f32, b: f32 }    struct { float a; uint rf_padding0, rf_padding1; float
//   b; }
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "ir/type.h"

namespace refract::glsl {

// std140 aligns arrays, matrices and structs to this, and a uniform block's size too.
inline constexpr uint32_t kRowBytes = 16;

struct Padding {
  // A few scalars are separate members, since std140 would spread out an array of them.
  bool is_array() const { return count > kMostMembers; }

  static constexpr uint32_t kMostMembers = 16;
  ir::TypeId scalar = ir::kU32;
  uint32_t count = 0;
};

// How a type lies in memory under std430, once its structs are padded.
struct Layout {
  uint64_t size = 0;
  uint32_t alignment = 1;
  bool fits_std430 = true;  // Every part is where the IR has it.
  bool fits_std140 = true;  // The same holds in a uniform block, if the type starts a row.
  // For a struct: what goes before each member, and then what goes after the last.
  std::vector<Padding> padding;
};

class Layouts {
 public:
  explicit Layouts(const ir::Types& types) : types_(types) {}

  // The reference stays valid.
  const Layout& Of(ir::TypeId id);

 private:
  Layout OfSequence(const ir::Type& type);
  Layout OfStruct(ir::TypeId id);

  const ir::Types& types_;
  std::map<ir::TypeId, Layout> layouts_;
};

}  // namespace refract::glsl
