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

}  // namespace refract::wgsl
