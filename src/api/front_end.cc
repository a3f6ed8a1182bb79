#include "api/front_end.h"

#include <string_view>
#include <utility>

#include "base/encoding.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/work.h"
#include "clang_module/clang_module.h"
#include "frontend/spirv/frontend.h"
#include "frontend/wesl/frontend.h"
#include "frontend/wgsl/frontend.h"

namespace refract {
namespace {

void RefuseUtf16(const Source& source, Diagnostics& diagnostics) {
  const bool is_binary =
      source.language == Language::kObject || source.language == Language::kSpirv;
  if (is_binary || !IsUtf16(source.text)) return;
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

// Returns "" for a language that can be linked.
std::string_view NameIfUnlinkable(Language language) {
  if (language == Language::kWgsl) return "WGSL";
  if (language == Language::kWesl) return "WESL";
  return language == Language::kSpirv ? "SPIR-V" : "";
}

}  // namespace

void RefuseMisuse(std::span<const Source> units, Target target) {
  constexpr DiagnosticCode kCode = DiagnosticCode::kInvalidOptions;
  if (units.empty()) Refuse(kCode, {}, "there is no source to compile");
  for (const Source& unit : units) {
    if (unit.language == Language::kMsl) {
      Refuse(kCode, {}, '\'', unit.name, "' is MSL, which can be checked but not compiled");
    }
    const std::string_view language = NameIfUnlinkable(unit.language);
    if (!language.empty() && (units.size() > 1 || target == Target::kObject)) {
      Refuse(kCode, {}, '\'', unit.name, "' is ", language,
             ", but only OpenCL C has objects and can be linked");
    }
  }
}

Status CheckSource(const Source& source, const Options& options, Diagnostics& diagnostics) {
  RefuseUtf16(source, diagnostics);
  if (source.language == Language::kWgsl) {
    return wgsl::Lower(AddWgsl(source, diagnostics), options, diagnostics) ? Status::kOk
                                                                           : Status::kRejected;
  }
  if (source.language == Language::kWesl) {
    return wesl::Lower(source, options, diagnostics).module ? Status::kOk : Status::kRejected;
  }
  if (source.language == Language::kSpirv) {
    spirv_reader::Lower(source, options, diagnostics.sources());
    return Status::kOk;
  }
  const ClangModule* clang = LoadClang(diagnostics);
  if (clang == nullptr) return Status::kUnavailable;
  const auto check = source.language == Language::kMsl ? clang->check_metal : clang->check_opencl;
  return check(source, options, diagnostics, WorkMeter::current());
}

Status ParseSources(std::span<const Source> units, const Options& options, Diagnostics& diagnostics,
                    ParsedProgram& out) {
  RefuseMisuse(units, options.target);
  for (const Source& unit : units) RefuseUtf16(unit, diagnostics);
  if (units[0].language == Language::kSpirv) {
    out.module.emplace(spirv_reader::Lower(units[0], options, diagnostics.sources()));
    return Status::kOk;
  }
  if (units[0].language == Language::kWgsl) {
    out.module = wgsl::Lower(AddWgsl(units[0], diagnostics), options, diagnostics);
    return out.module ? Status::kOk : Status::kRejected;
  }
  if (units[0].language == Language::kWesl) {
    wesl::Lowered lowered = wesl::Lower(units[0], options, diagnostics);
    if (!lowered.module) return Status::kRejected;
    out.module.emplace(*std::move(lowered.module));
    out.included_files = std::move(lowered.files_read);
    return Status::kOk;
  }
  const ClangModule* clang = LoadClang(diagnostics);
  return clang == nullptr
             ? Status::kUnavailable
             : clang->link_opencl(units, options, diagnostics, WorkMeter::current(), out);
}

}  // namespace refract
