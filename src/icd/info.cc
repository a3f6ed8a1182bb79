#include "icd/info.h"

namespace refract::icd {

Info Text(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  Info info = {{bytes.begin(), bytes.end()}};
  info.bytes.push_back(std::byte{0});
  return info;
}

void UnknownQuery(cl_uint name) { Fail(CL_INVALID_VALUE, "there is no query numbered ", name); }

void Deliver(const Info& info, size_t capacity, void* value, size_t* size) {
  if (value != nullptr) {
    Require(capacity >= info.bytes.size(), CL_INVALID_VALUE, "the answer takes ", info.bytes.size(),
            " bytes, and there is room for ", capacity);
    std::ranges::copy(info.bytes, static_cast<std::byte*>(value));
  }
  if (size != nullptr) *size = info.bytes.size();
}

}  // namespace refract::icd
