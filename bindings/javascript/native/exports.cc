// The WebAssembly module's side of src/instance.ts. The two pass each other messages, which are
// strings of bytes, so neither has to manage the other's memory.

#include <utf8proc.h>

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "bindings/common/calls.h"

#define REFRACT_FROM_HOST(name) [[clang::import_module("host"), clang::import_name(name)]]

extern "C" {
REFRACT_FROM_HOST("send") void HostSend(const char* bytes, size_t size);
REFRACT_FROM_HOST("nextSize") size_t HostNextSize();
REFRACT_FROM_HOST("takeNext") void HostTakeNext(char* bytes);
// If the host has the file, its contents become the next message.
REFRACT_FROM_HOST("findFile") bool HostFindFile(const char* path, size_t size);
REFRACT_FROM_HOST("categoryOf") utf8proc_category_t HostCategoryOf(utf8proc_int32_t code);
}

// JavaScript knows Unicode's categories already, so we need not ship utf8proc's tables.
utf8proc_category_t utf8proc_category(utf8proc_int32_t codepoint) {
  return HostCategoryOf(codepoint);
}

namespace refract::bindings {
namespace {

void Send(std::string_view message) { HostSend(message.data(), message.size()); }

std::string Receive() {
  std::string message(HostNextSize(), '\0');
  HostTakeNext(message.data());
  return message;
}

std::optional<std::string> ReadFromHost(const std::string& path) {
  if (!HostFindFile(path.data(), path.size())) return std::nullopt;
  return Receive();
}

}  // namespace

// Receives a language, a name, a source and options. Sends a reply's JSON, and then its code.
[[clang::export_name("answer")]] void AnswerHost(bool only_checks) {
  const Unit unit = {Receive(), Receive(), Receive()};
  const Reply reply =
      Answer(only_checks ? Call::kCheck : Call::kCompile, {&unit, 1}, Receive(), ReadFromHost);
  Send(reply.json);
  Send(reply.code);
}

[[clang::export_name("sendVersion")]] void SendVersion() { Send(Version()); }

}  // namespace refract::bindings
