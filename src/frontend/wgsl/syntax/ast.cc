#include "frontend/wgsl/syntax/ast.h"

namespace refract::wgsl {

const Attribute* Ast::Find(List<Attribute> list, AttributeKind kind) const {
  for (const Attribute& attribute : (*this)[list]) {
    if (attribute.kind == kind) return &attribute;
  }
  return nullptr;
}

Filters Ast::FiltersAt(Span span) const {
  const auto after = std::partition_point(
      filters.begin(), filters.end(), [&](const Filters& at) { return at.begin <= span.begin; });
  return *std::prev(after);
}

std::string_view Ast::Text(Span span) const {
  const auto after =
      std::partition_point(files.begin() + 1, files.end(),
                           [&](const SourceFile* file) { return file->base <= span.begin; });
  return TextOf(**std::prev(after), span);
}

}  // namespace refract::wgsl
