#include "backend/opencl/type_parts.h"

#include <algorithm>

namespace refract::opencl {

bool PartFinder::IsIn(ir::TypeId whole) {
  if (answers_.Get(whole) != Answer::kUnknown) return answers_.Get(whole) == Answer::kYes;
  const ir::Type type = types_[whole];
  bool found = false;
  if (type.is_struct()) {
    found = std::ranges::any_of(types_.StructOf(whole).members,
                                [&](const ir::Member& member) { return IsIn(member.type); });
  } else {
    found = type.is_array() || type.is_matrix() ? IsIn(type.element) : test_(type);
  }
  answers_[whole] = found ? Answer::kYes : Answer::kNo;
  return found;
}

}  // namespace refract::opencl
