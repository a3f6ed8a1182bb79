#include "frontend/spirv/enumerators.h"

#include "base/concat.h"

namespace refract::spirv_reader {
namespace {

struct Row {
  Kind kind;
  uint16_t number;
  // The text is in the row, because a pointer would cost a relocation at every start.
  char name[96];
};

constexpr Row kRows[] = {
#include "enumerators.inc"
};

}  // namespace

std::string Spell(Kind kind, uint32_t number) {
  for (const Row& row : kRows) {
    if (row.kind == kind && row.number == number) {
      return Concat(kind == Kind::kOp ? "Op" : "", std::string_view(row.name));
    }
  }
  return Concat(kind == Kind::kOp ? "opcode " : "number ", number);
}

}  // namespace refract::spirv_reader
