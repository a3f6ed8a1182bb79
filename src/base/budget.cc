#include "base/budget.h"

#include "base/concat.h"
#include "base/error.h"

namespace refract {

std::string LimitMessage(std::string_view excess, uint64_t limit) {
  return Concat(excess, " than the limit of ", limit);
}

void RefusePastLimit(uint64_t limit, std::string_view excess, Span span) {
  Refuse(DiagnosticCode::kLimit, span, LimitMessage(excess, limit));
}

std::string SizePast(uint64_t max_bytes) { return Concat((max_bytes + 1) >> 30, " GiB"); }

}  // namespace refract
