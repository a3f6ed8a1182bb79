#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "metal_mock/library/mock.h"

namespace metal_mock {

struct String : Object {
  using Api = mtl::String;
  std::string text;
};

struct Array : Object {
  using Api = mtl::Array;
  std::vector<Shared<Object>> elements;
};

struct Error : Object {
  using Api = mtl::Error;
  mtl::Integer code = 0;
  Shared<String> description;
};

Shared<String> MakeString(std::string text);
Shared<Error> MakeError(mtl::Integer code, std::string description);
// Fills a method's `error:` parameter, and gives nil for its result.
std::nullptr_t Report(mtl::Error** out, std::string description);

mtl::Integer MacOsVersion();
// Returns the system's uptime in seconds. It lags behind HostTime, as on a Mac that has slept.
double Uptime();

}  // namespace metal_mock
