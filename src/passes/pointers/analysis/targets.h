// What is known at compile time about where a pointer points.
#pragma once

#include <cstdint>
#include <optional>

#include "base/id.h"
#include "base/small_vector.h"
#include "passes/pointers/vocabulary.h"

namespace refract::passes::pointers {

// A variable or a buffer that raw pointers reach.
using RootId = Id<struct Root>;

// Two roots that are no memory. A pointer that was made from bits may have any tag.
inline constexpr RootId kNullRoot{0}, kForgedRoot{1};
// All the memory that device addresses reach.
inline constexpr RootId kDeviceRoot{2};
constexpr bool IsMemory(RootId root) { return kForgedRoot < root; }

// The numbers `offset + k * stride`, for any integer k.
struct Congruence {
  int64_t offset = 0;  // In [0, stride), unless it is exact.
  int64_t stride = 0;

  bool is_exact() const { return stride == 0; }
  Congruence Plus(Congruence other) const;
  // The smallest set that holds both.
  Congruence Join(Congruence other) const;
  // What is left of each number after a division.
  Congruence Modulo(int64_t divisor) const;
  friend bool operator==(Congruence, Congruence) = default;
};

inline constexpr Congruence kAnyOffset{.stride = 1};

// How far an access or offset instruction moves its pointer: `index * stride`, or else `bytes`.
struct Move {
  Value index;  // Absent if it is a constant.
  int64_t stride = 0;
  int64_t bytes = 0;

  Value WideBytes(Builder& builder) const;  // As a u64.
};
Move MoveOf(const Module& module, const Function& function, InstId inst);

// Where a pointer is in the value or root that holds it: its offset, with every array index taken
// as 0. That tells a struct's members apart, but not an array's elements.
using Field = uint32_t;
inline constexpr Field kAnyField = UINT32_MAX;

// The field at which an element starts.
Field FieldOf(const Types& types, TypeId composite, uint32_t index);

struct Target {
  RootId root;
  Congruence bytes;
  Field field = 0;
};

// A set of roots, each with the offsets that may be reached in it. In order of root, then field.
class Targets {
 public:
  Targets() = default;
  explicit Targets(Target target) : targets_{target} {}

  // Both return whether the set grew.
  bool Add(Target target);
  bool Add(const Targets& other);

  const Target* begin() const { return targets_.data(); }
  const Target* end() const { return begin() + targets_.size(); }
  size_t size() const { return targets_.size(); }
  const Target* Find(RootId root) const;

  // Those of a part, as the whole sees them, and the reverse.
  Targets PlacedAt(Field start) const;
  Targets Within(Field start, uint32_t size) const;

  // The rest is for a single pointer.
  // Then a pointer needs no tag at run time. An empty set counts as null.
  bool has_one_root() const { return targets_.size() <= 1; }
  // Then it needs nothing at run time.
  bool is_exact() const { return has_one_root() && only().bytes.is_exact(); }
  Target only() const { return targets_.empty() ? Target{kNullRoot} : targets_.front(); }

 private:
  SmallVector<Target, 2> targets_;
};

// One index of a typed access path.
struct PathStep {
  uint32_t index = 0;
  uint32_t stride = 0;  // If not 0, the index is known at run time only: the offset over this.
};
using Path = SmallVector<PathStep, 4>;

// The path from a `root` to the `part` of it that lies at every one of those offsets, if any does.
std::optional<Path> FindPath(const Types& types, TypeId root, TypeId part, Congruence bytes);

}  // namespace refract::passes::pointers
