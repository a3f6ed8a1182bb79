#include "runtime/metal/api.h"

#include "runtime/device.h"

namespace refract::runtime::mtl {

String* ToString(const std::string& text) {
  String* string =
      Send(objc::FindClass("NSString"), kStringWithCString, text.c_str(), StringEncoding::kUTF8);
  if (string == nullptr) throw DriverError("Metal takes only text that is valid UTF-8");
  return string;
}

std::string ToText(String* string) {
  const char* text = string == nullptr ? nullptr : Send(string, kUtf8String);
  return text == nullptr ? "" : text;
}

std::string Explain(Error* error) {
  return error == nullptr ? "Metal gave no reason" : ToText(Send(error, kLocalizedDescription));
}

}  // namespace refract::runtime::mtl
