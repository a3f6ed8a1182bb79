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

// Two roots that stand for no memory: null, and a pointer made from an integer, which may have any
// tag.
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
  // Returns the smallest congruence that contains both sets.
  Congruence Join(Congruence other) const;
  // Returns the remainders of the numbers after division by `divisor`.
  Congruence Modulo(int64_t divisor) const;
  friend bool operator==(Congruence, Congruence) = default;
};

inline constexpr Congruence kAnyOffset{.stride = 1};

// How far an access or offset instruction moves its pointer: `index * stride`, or else `bytes`.
struct Move {
  Value index;  // Absent if the index is a constant.
  int64_t stride = 0;
  int64_t bytes = 0;

  Value WideBytes(Builder& builder) const;  // Emits the distance as a u64.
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

  // PlacedAt moves a part's targets to the fields that they have in the whole. Within does the
  // reverse: it selects the targets of the part at `start`.
  Targets PlacedAt(Field start) const;
  Targets Within(Field start, uint32_t size) const;

  // The functions below are for the targets of a single pointer.
  //
  // A pointer with one root needs no tag at run time. An empty set counts as null.
  bool has_one_root() const { return targets_.size() <= 1; }
  // An exact pointer has one root and one offset, so it needs no run-time value at all.
  bool is_exact() const { return has_one_root() && only().bytes.is_exact(); }
  Target only() const { return targets_.empty() ? Target{kNullRoot} : targets_.front(); }

 private:
  SmallVector<Target, 2> targets_;
};

// One index of a typed access path.
struct PathStep {
  uint32_t index = 0;
  uint32_t stride = 0;  // If not 0, the index is the run-time offset divided by this.
};
using Path = SmallVector<PathStep, 4>;

// Finds the access path from the type `root` to a `part` of it that exists at every offset in
// `bytes`. Returns nothing if there is no such path.
std::optional<Path> FindPath(const Types& types, TypeId root, TypeId part, Congruence bytes);

}  // namespace refract::passes::pointers
