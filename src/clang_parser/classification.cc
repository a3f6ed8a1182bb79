#include "clang_parser/classification.h"

#include <clang/Basic/Diagnostic.h>
#include <clang/Basic/DiagnosticLex.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <optional>
#include <string_view>

#include "clang_parser/guards/brake.h"

namespace refract {
namespace {

namespace diag = clang::diag;
using enum DiagnosticCode;

// The code for the diagnostics that a host is likely to treat specially.
std::optional<DiagnosticCode> FindCode(unsigned id) {
  switch (id) {
    case diag::err_no_member:
    case diag::err_no_member_suggest:
    case diag::err_undeclared_label_use:
    case diag::err_undeclared_use:
    case diag::err_undeclared_use_suggest:
    case diag::err_undeclared_var_use:
    case diag::err_undeclared_var_use_suggest:
    case diag::err_unknown_typename:
    case diag::err_unknown_typename_suggest:
      return kUnresolvedName;
    case diag::err_conflicting_types:
    case diag::err_duplicate_member:
    case diag::err_param_redefinition:
    case diag::err_redefinition:
    case diag::err_redefinition_different_kind:
    case diag::err_redefinition_different_type:
    case diag::err_redefinition_different_typedef:
    case diag::err_redefinition_of_enumerator:
    case diag::err_redefinition_of_label:
      return kDuplicateName;
    case diag::err_init_conversion_failed:
    case diag::err_ovl_ambiguous_call:
    case diag::err_ovl_no_viable_function_in_call:
    case diag::err_ovl_no_viable_function_in_init:
    case diag::err_typecheck_call_too_few_args:
    case diag::err_typecheck_call_too_few_args_one:
    case diag::err_typecheck_call_too_many_args:
    case diag::err_typecheck_call_too_many_args_one:
    case diag::err_typecheck_cond_incompatible_operands:
    case diag::err_typecheck_convert_incompatible:
    case diag::err_typecheck_incompatible_address_space:
    case diag::err_typecheck_indirection_requires_pointer:
    case diag::err_typecheck_invalid_operands:
    case diag::err_typecheck_member_reference_struct_union:
    case diag::err_typecheck_subscript_not_integer:
    case diag::err_typecheck_subscript_value:
    case diag::err_typecheck_unary_expr:
    case diag::err_typecheck_vector_not_convertable:
    case diag::err_opencl_implicit_vector_conversion:
    case diag::err_opencl_scalar_type_rank_greater_than_vector_type:
      return kTypeMismatch;
    case diag::err_expr_not_ice:
    case diag::err_init_element_not_constant:
    case diag::err_static_assert_failed:
    case diag::err_static_assert_requirement_failed:
      return kConstantEvaluation;
    case diag::err_pp_file_not_found:
    case diag::err_pp_file_not_found_angled_include_not_fatal:
    case diag::err_pp_file_not_found_typo_not_fatal:
      return kMissingInclude;
    case diag::err_pp_include_too_deep:
    case diag::fatal_too_many_errors:
      return kLimit;
    case diag::err_pp_hash_error:
      return kInvalidProgram;
    default:
      return std::nullopt;
  }
}

// The names that exist only with a feature: its extensions, types and builtins.
struct FeatureNames {
  Feature feature;
  const char* pattern;
};

constexpr FeatureNames kFeatureNames[] = {
    {Feature::kFp16, "cl_khr_fp16|'(__private |convert_|as_)?half[0-9]*(_rt.)?'"},
    {Feature::kFp64, "cl_khr_fp64|_c_fp64|'(convert_|as_|atomic_)?double[0-9]*(_rt.)?'"},
    {Feature::kInt64Atomics, "cl_khr_int64_|'atomic_(u?long|double)'|'atom_"},
    {Feature::kSubgroups, "cl_khr_subgroup|_c_subgroups|'(get_[a-z_]*)?sub_group"},
    {Feature::kSubgroupExtensions, "cl_khr_subgroup_|'sub_group_|'get_sub_group_.._mask"},
    {Feature::kImages, "_c_images|IMAGE_SUPPORT|3d_image_writes|'(read|write|get)_image"},
};

// Returns the argument in which the diagnostic names something that may need a feature, or "".
std::string SubjectOf(const clang::Diagnostic& diagnostic) {
  const auto argument = [&](std::string_view format) {
    llvm::SmallString<64> text;
    diagnostic.FormatDiagnostic(format.data(), format.data() + format.size(), text);
    return std::string(text);
  };
  switch (diagnostic.getID()) {
    case diag::err_half_const_requires_fp16:
    case diag::err_opencl_half_declaration:
    case diag::err_opencl_half_load_store:
      return "cl_khr_fp16";
    case diag::warn_double_const_requires_fp64:
      return "cl_khr_fp64";
    case diag::err_opencl_requires_extension:
      return argument("%2");
    case diag::err_opencl_invalid_param:
    case diag::err_opencl_invalid_return:
    case diag::err_ovl_ambiguous_call:
    case diag::err_undeclared_var_use:
    case diag::err_undeclared_var_use_suggest:
    case diag::err_unknown_typename:
    case diag::err_unknown_typename_suggest:
    case diag::warn_pragma_unsupported_extension:
      return argument("%0");
    default:
      return {};
  }
}

std::optional<Feature> FindMissingFeature(const std::string& subject, FeatureSet features) {
  if (subject.empty()) return std::nullopt;
  for (const auto& [feature, pattern] : kFeatureNames) {
    if (!features.Has(feature) && llvm::Regex(pattern).match(subject)) return feature;
  }
  return std::nullopt;
}

}  // namespace

Classification Classify(const clang::Diagnostic& diagnostic, FeatureSet features,
                        std::span<const std::string> conditions) {
  const unsigned id = diagnostic.getID();
  if (id >= diag::DIAG_UPPER_LIMIT) return {Brake::CodeOf(diagnostic).value_or(kInvalidProgram)};
  const std::string subject =
      id == diag::err_pp_hash_error ? llvm::join(conditions, " ") : SubjectOf(diagnostic);
  if (const std::optional<Feature> feature = FindMissingFeature(subject, features)) {
    return {kMissingFeature, std::string(FeatureName(*feature))};
  }
  if (const std::optional<DiagnosticCode> code = FindCode(id)) return {*code};

  // A warning keeps its code when it is made an error.
  clang::DiagnosticIDs& ids = *diagnostic.getDiags()->getDiagnosticIDs();
  if (ids.isWarningOrExtension(id)) return {kClangWarning, ids.getWarningOptionForDiag(id).str()};
  if (id >= diag::DIAG_START_DRIVER && id < diag::DIAG_START_FRONTEND) return {kInvalidOptions};
  const llvm::StringRef category = clang::DiagnosticIDs::getCategoryNameFromID(
      clang::DiagnosticIDs::getCategoryNumberForDiag(id));
  const bool is_syntax = category == "Parse Issue" || category == "Lexical or Preprocessor Issue";
  return {is_syntax ? kSyntax : kInvalidProgram};
}

}  // namespace refract
