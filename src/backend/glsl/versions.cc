// What each version of GLSL has, and the lines that ask for it.
#include <algorithm>
#include <array>

#include "backend/glsl/dialect.h"
#include "backend/text/size_macros.h"
#include "base/concat.h"
#include "base/output_marks.h"

namespace refract::glsl {
namespace {

struct Version {
  uint32_t number;
  std::string_view name;
};

const Version& Describe(GlslVersion version) {
  static constexpr auto kVersions =
      std::to_array<Version>({{300, "GLSL ES 3.00"}, {310, "GLSL ES 3.10"}, {450, "GLSL 4.50"}});
  return kVersions.at(static_cast<size_t>(version));
}

}  // namespace

Dialect::Dialect(text::Context& context, GlslVersion version)
    : Printer(context), version_(version), layouts_(context.module.types) {
  module().interface.glsl.version = Describe(version).number;
  for (const FunctionId id : context.summaries.order()) {
    if (context.summaries[id].reaches_precise) precise_functions_.insert(&module()[id]);
  }
}

std::string Dialect::Preamble() const {
  // In ES, not even a comment may come before the version.
  std::string text =
      Concat("#version ", Describe(version_).number, is_es() ? " es\n" : "\n", kGeneratedLine);
  for (const std::string& extension : module().interface.glsl.extensions) {
    Append(text, "#extension ", extension, " : require\n");
  }
  if (is_es()) text += "precision highp float;\nprecision highp int;\n";
  if (module().entry_points.empty()) return text;

  const ir::EntryPoint& entry = module().entry_points.front();
  if (entry.stage == Stage::kCompute) {
    Append(
        text, text::DefineSizeMacros(module()),
        text::WorkgroupSizeText(
            module(), entry, {"layout(local_size_x = ", ", local_size_y = ", ", local_size_z = "}),
        ") in;\n");
  }
  if (entry.early_tests) text += "layout(early_fragment_tests) in;\n";
  return text + '\n';
}

void Dialect::RequireVersion(GlslVersion oldest, std::string_view what) {
  if (version_ >= oldest) return;
  Refuse(DiagnosticCode::kTargetVersion, context_.types.span(), Describe(version_).name, " lacks ",
         what, "; ", Describe(oldest).name, " is the oldest version that will do");
}

void Dialect::RequireOnEs(std::string_view extension, GlslVersion oldest, std::string_view what) {
  RequireVersion(oldest, what);
  if (is_es()) Enable(extension);
}

void Dialect::Enable(std::string_view extension) {
  std::vector<std::string>& extensions = module().interface.glsl.extensions;
  if (std::ranges::count(extensions, extension) == 0) extensions.emplace_back(extension);
}

void Dialect::RefuseFeature(Feature feature, std::string_view what) {
  throw Refusal(DiagnosticCode::kMissingFeature, context_.types.span(),
                Concat("GLSL output cannot have ", what), std::string(FeatureName(feature)));
}

}  // namespace refract::glsl
