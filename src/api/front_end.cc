#include "api/front_end.h"

#include <utility>

#include "base/concat.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/work.h"
#include "clang_module/clang_module.h"
#include "frontend/wgsl/frontend.h"

namespace refract {
namespace {

void RefuseUtf16(const Source& source, Diagnostics& diagnostics) {
  if (source.language == Language::kObject || !IsUtf16(source.text)) return;
  const uint32_t start = diagnostics.sources().Add(std::string(source.name), "").base;
  Refuse(DiagnosticCode::kSyntax, {start, start}, kUtf16Message);
}

const SourceFile& AddWgsl(const Source& source, Diagnostics& diagnostics) {
  // Copy at most one byte past the limit, which is enough for the front end to refuse the source.
  const std::string_view text = source.text.substr(0, wgsl_limits::kMaxSourceBytes + 1);
  return diagnostics.sources().Add(std::string(source.name), std::string(text),
                                   LineBreaks::kUnicode);
}

// Returns null, and reports an error, if the Clang module is not installed.
const ClangModule* LoadClang(Diagnostics& diagnostics) {
  std::string why_not;
  const ClangModule* clang = LoadClangModule(why_not);
  if (clang == nullptr) diagnostics.Fatal(DiagnosticCode::kUnavailable, {}, std::move(why_not));
  return clang;
}

// Says why these sources cannot be compiled together for that target, or returns "" if they can.
std::string FindMisuse(std::span<const Source> units, Target target) {
  if (units.empty()) return "there is no source to compile";
  for (const Source& unit : units) {
    if (unit.language == Language::kMsl) {
      return Concat('\'', unit.name, "' is MSL, which can be checked but not compiled");
    }
    if (unit.language == Language::kWgsl && (units.size() > 1 || target == Target::kObject)) {
      return Concat('\'', unit.name, "' is WGSL, but only OpenCL C has objects and can be linked");
    }
  }
  return {};
}

}  // namespace

Status CheckSource(const Source& source, const Options& options, Diagnostics& diagnostics) {
  RefuseUtf16(source, diagnostics);
  if (source.language == Language::kWgsl) {
    return wgsl::Check(AddWgsl(source, diagnostics), diagnostics) ? Status::kOk : Status::kRejected;
  }
  const ClangModule* clang = LoadClang(diagnostics);
  if (clang == nullptr) return Status::kUnavailable;
  const auto check = source.language == Language::kMsl ? clang->check_metal : clang->check_opencl;
  return check(source, options, diagnostics, WorkMeter::current());
}

Status ParseSources(std::span<const Source> units, const Options& options, Diagnostics& diagnostics,
                    ParsedProgram& out) {
  if (std::string misuse = FindMisuse(units, options.target); !misuse.empty()) {
    return diagnostics.Fatal(DiagnosticCode::kInvalidOptions, {}, std::move(misuse));
  }
  for (const Source& unit : units) RefuseUtf16(unit, diagnostics);
  if (units[0].language == Language::kWgsl) {
    out.module = wgsl::Lower(AddWgsl(units[0], diagnostics), options.safety, diagnostics);
    return out.module ? Status::kOk : Status::kRejected;
  }
  const ClangModule* clang = LoadClang(diagnostics);
  return clang == nullptr
             ? Status::kUnavailable
             : clang->link_opencl(units, options, diagnostics, WorkMeter::current(), out);
}

}  // namespace refract
