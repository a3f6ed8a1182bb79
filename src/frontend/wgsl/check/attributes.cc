#include "frontend/wgsl/check/attributes.h"

#include <algorithm>

#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/expressions.h"
#include "frontend/wgsl/suggestion.h"

namespace refract::wgsl {

std::optional<AttributeValue> CheckIntegerAttribute(Context& context, List<Attribute> attributes,
                                                    AttributeKind kind) {
  const Attribute* const attribute = context.ast.Find(attributes, kind);
  if (!attribute) return std::nullopt;
  const Operand operand =
      Concretize(context, CheckValue(context, context.ast[attribute->arguments][0]));
  RequireConstant(context, operand, "this attribute's argument");
  if (!IsIntegerScalar(operand.type)) {
    context.Fail(kTypeMismatch, operand.span, "@", AttributeName(kind),
                 " takes 'i32' or 'u32', not ", context.Quote(operand.type));
  }
  const int64_t number = *context.module.IntegerOf(operand.value);
  if (number < 0) context.Fail(operand.span, "@", AttributeName(kind), " cannot be negative");
  return AttributeValue{static_cast<uint32_t>(number), attribute->span};
}

size_t CheckWord(Context& context, ExpressionId id, std::string_view what,
                 std::span<const std::string_view> words) {
  const std::string_view word = context.module.names[context.ast[id].name];
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) context.Fail(context.ast[id].span, UnknownWord(what, word, words));
  return found - words.begin();
}

void Forbid(Context& context, List<Attribute> attributes, AttributeKind kind,
            std::string_view reason) {
  if (const Attribute* attribute = context.ast.Find(attributes, kind)) {
    context.Fail(attribute->span, "@", AttributeName(kind), " ", reason);
  }
}

}  // namespace refract::wgsl
