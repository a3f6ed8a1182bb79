#include "passes/debug/value_text.h"

#include <algorithm>

#include "base/concat.h"

namespace refract::passes::debug {
namespace {

std::string ShowScalar(Builder& builder, Value value, ValueList& words) {
  const ir::Type type = builder.TypeInfo(value);
  if (type.bits == 64) {
    const Value pair = builder.Bitcast(builder.types().Vector(ir::kU32, 2), value);
    for (const uint32_t half : {0, 1}) words.push_back(builder.Extract(pair, half));
    if (type.of_floats()) return "%.17lg";
    return type.of_signed() ? "%ld" : "%lu";
  }
  if (type.of_floats()) {
    // These many digits tell any two values apart.
    words.push_back(builder.Bitcast(ir::kU32, builder.Convert(ir::kF32, value)));
    return type.bits == 16 ? "%.5g" : "%.9g";
  }
  words.push_back(builder.Convert(ir::kU32, value));
  return type.of_signed() ? "%d" : "%u";
}

}  // namespace

std::string EscapeForPrintf(std::string_view text) {
  std::string escaped;
  for (const char character : text) escaped.append(character == '%' ? 2 : 1, character);
  return escaped;
}

uint32_t CountWords(const ir::Types& types, TypeId type, uint32_t limit) {
  const ir::Type info = types[type];
  if (info.is_scalar()) return info.bits == 64 ? 2 : 1;
  if (!info.is_composite() || types.IsUnion(type)) return limit + 1;
  uint32_t total = 0;
  for (uint32_t index = 0; index < info.count && total <= limit; ++index) {
    total += CountWords(types, types.ElementOf(type, index), limit - total);
  }
  return total;
}

std::string ShowValue(Builder& builder, Value value, ValueList& words) {
  const ir::Type type = builder.TypeInfo(value);
  if (type.is_scalar()) return ShowScalar(builder, value, words);
  const std::string_view brackets = type.is_vector() ? "()" : type.is_struct() ? "{}" : "[]";
  std::string format(1, brackets.front());
  for (uint32_t index = 0; index < type.count; ++index) {
    if (index != 0) format += ", ";
    if (type.is_struct()) {
      const Name member = builder.types().StructOf(builder.TypeOf(value)).members[index].name;
      Append(format, EscapeForPrintf(builder.module().names[member]), " = ");
    }
    format += ShowValue(builder, builder.Extract(value, index), words);
  }
  return format + brackets.back();
}

}  // namespace refract::passes::debug
