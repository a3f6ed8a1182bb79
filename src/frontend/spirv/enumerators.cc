#include "frontend/spirv/enumerators.h"

#include "base/concat.h"

namespace refract::spirv_reader {
namespace {

struct Row {
  Kind kind;
  uint8_t name_length;
  uint16_t number;
};

constexpr Row kRows[] = {
#include "enumerators.inc"
};

// The rows' names, end to end. A pointer in each row would cost a relocation at every start.
constexpr char kNames[] = {
#include "enumerator_names.inc"
};

}  // namespace

std::string Spell(Kind kind, uint32_t number) {
  const char* name = kNames;
  for (const Row& row : kRows) {
    if (row.kind == kind && row.number == number) {
      return Concat(kind == Kind::kOp ? "Op" : "", std::string_view(name, row.name_length));
    }
    name += row.name_length;
  }
  return Concat(kind == Kind::kOp ? "opcode " : "number ", number);
}

}  // namespace refract::spirv_reader
