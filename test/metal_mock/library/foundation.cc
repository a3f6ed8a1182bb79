#include "metal_mock/library/foundation.h"

#include <utility>

#include "runtime/device.h"

namespace metal_mock {
namespace {

struct ProcessInfo : Object {
  using Api = mtl::ProcessInfo;
};

}  // namespace

Shared<String> MakeString(std::string text) {
  auto string = std::make_shared<String>();
  string->text = std::move(text);
  return string;
}

Shared<Error> MakeError(mtl::Integer code, std::string description) {
  auto error = std::make_shared<Error>();
  error->code = code;
  error->description = MakeString(std::move(description));
  return error;
}

std::nullptr_t Report(mtl::Error** out, std::string description) {
  if (out != nullptr) {
    *out = static_cast<mtl::Error*>(GiveAutoreleased(MakeError(1, std::move(description))));
  }
  return nullptr;
}

mtl::Integer MacOsVersion() {
  for (const mtl::Integer version : {10, 12, 14}) {
    if (HasQuirk(Concat("macos", version))) return version;
  }
  return 15;
}

double Uptime() {
  static const uint64_t start = runtime::HostTime();
  return 1 + static_cast<double>(runtime::HostTime() - start) / 1e9;
}

void DefineFoundation() {
  DefineClass("NSString");
  Define("stringWithCString:encoding:",
         [](Class& self, const char* text, mtl::StringEncoding encoding) {
           Require(self.name == "NSString", self.name, " has no such method");
           Require(text != nullptr && encoding == mtl::StringEncoding::kUTF8, "it needs UTF-8");
           // We do not decode the text, but this byte is never part of UTF-8.
           return std::string_view(text).find('\xFF') == std::string_view::npos ? MakeString(text)
                                                                                : nullptr;
         });
  Define("UTF8String", [](String& self) { return self.text.c_str(); });

  Define("count", [](Array& self) -> UInteger { return self.elements.size(); });
  Define("objectAtIndex:", [](Array& self, UInteger index) {
    Require(index < self.elements.size(), "the index is past the end");
    return self.elements[index];
  });

  DefineGetter<&Error::code>("code");
  DefineGetter<&Error::description>("localizedDescription");

  DefineClass("NSProcessInfo");
  Define("processInfo", [](Class& self) {
    Require(self.name == "NSProcessInfo", self.name, " has no such method");
    return std::make_shared<ProcessInfo>();
  });
  Define("operatingSystemVersion",
         [](ProcessInfo&) { return mtl::OperatingSystemVersion{MacOsVersion(), 4, 1}; });
  Define("systemUptime", [](ProcessInfo&) { return Uptime(); });
}

}  // namespace metal_mock
