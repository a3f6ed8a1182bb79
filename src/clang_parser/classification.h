// Gives each of Clang's diagnostics one of Refract's codes.
#pragma once

#include <span>
#include <string>

#include "refract/diagnostic.h"
#include "refract/options.h"

namespace clang {
class Diagnostic;
}  // namespace clang

namespace refract {

struct Classification {
  DiagnosticCode code = DiagnosticCode::kInvalidProgram;
  std::string detail;
};

// `features` are those that the parse offered. Clang knows nothing of the others, so to Clang a
// call of sub_group_any without Feature::kSubgroups is only an unknown name. `conditions` are
// those of the #if directives that are open: an #error under `#ifndef cl_khr_fp64` wants a feature.
Classification Classify(const clang::Diagnostic& diagnostic, FeatureSet features,
                        std::span<const std::string> conditions);

}  // namespace refract
