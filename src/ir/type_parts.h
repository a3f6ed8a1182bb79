// Questions about a type and its parts. The parts of a type are the type itself and the parts of
// its members, elements, columns or lanes. A pointer's pointee is not one of them.
//
// Nested structs can reach one part in exponentially many ways, so these visit each type only once.
#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "base/id.h"
#include "ir/type.h"

namespace refract::ir {

// Calls `visit` with each member's type, or with the type of the elements, columns or lanes.
template <typename Visit>
void ForEachDirectPart(const Types& types, TypeId id, Visit visit) {
  if (types[id].is_struct()) {
    for (const Member& member : types.StructOf(id).members) visit(member.type);
  } else if (types[id].is_composite()) {
    visit(types[id].element);
  }
}

// Adds all the type's parts to a set that is closed under this operation.
inline void AddWithParts(const Types& types, TypeId id, IdMap<TypeId, bool>& set) {
  if (std::exchange(set[id], true)) return;
  ForEachDirectPart(types, id, [&](TypeId part) { AddWithParts(types, part, set); });
}

// A predicate that holds for a type if a test holds for any of its parts:
//
//   TypePredicate<> holds_matrix(types, [&](TypeId part) { return types[part].is_matrix(); });
//   if (holds_matrix(type)) ...
//
// To ask several questions at once, make `Answer` a bit mask. Answers are remembered, so a struct
// must not be redefined while the predicate is in use.
template <typename Answer = bool>
class TypePredicate {
 public:
  // The search ignores a type for which `skip` holds, together with everything inside it.
  TypePredicate(const Types& types, std::function<Answer(TypeId)> test,
                std::function<bool(TypeId)> skip = {})
      : types_(types), test_(std::move(test)), skip_(std::move(skip)) {}

  Answer operator()(TypeId id) {
    if (const std::optional<Answer> known = answers_.Get(id)) return *known;
    if (skip_ && skip_(id)) return {};
    Answer answer = test_(id);
    ForEachDirectPart(types_, id, [&](TypeId part) { answer |= (*this)(part); });
    answers_[id] = answer;
    return answer;
  }

 private:
  const Types& types_;
  std::function<Answer(TypeId)> test_;
  std::function<bool(TypeId)> skip_;
  IdMap<TypeId, std::optional<Answer>> answers_;
};

// Holds for a type if any of its parts is of this kind.
inline TypePredicate<> HasPartOfKind(const Types& types, TypeKind kind) {
  return {types, [&types, kind](TypeId part) { return types[part].kind == kind; }};
}

// Holds for a type if any of its parts is a pointer into this space.
inline TypePredicate<> HasPointerInto(const Types& types, Space space) {
  return {types, [&types, space](TypeId part) {
            return types[part].is_pointer() && types[part].space == space;
          }};
}

}  // namespace refract::ir
