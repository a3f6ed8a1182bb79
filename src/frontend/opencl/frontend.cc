#include "frontend/opencl/frontend.h"

#include <algorithm>
#include <deque>

#include "clang_parser/translation_unit.h"
#include "frontend/opencl/build_options.h"
#include "frontend/opencl/kernel_declaration.h"
#include "frontend/opencl/object.h"
#include "frontend/opencl/program.h"
#include "ir/properties.h"
#include "passes/workarounds/doubles.h"

namespace refract {

EmbeddedFiles OpenClHeaders();

namespace opencl {
namespace {

// The units of one program, parsed.
class Units {
 public:
  Units(const Options& options, bool needs_object, Diagnostics& diagnostics)
      : options_(options), needs_object_(needs_object), diagnostics_(diagnostics) {}

  // Continues after a source with errors, so that the errors of all units are reported.
  Status Parse(std::span<const Source> sources) {
    // We check the options even if every input is an object, which carries its own options.
    const std::optional<BuildOptions> build = ParseBuildOptions(options_, diagnostics_);
    if (!build) return Status::kInvalidOptions;
    permitted_.launches_in_parts = build->launches_in_parts;
    for (const Source& source : sources) {
      if (!(source.language == Language::kObject ? AddObject(source) : AddSource(source, *build))) {
        return Status::kInvalidOptions;
      }
    }
    if (permitted_.launches_in_parts && !permitted_.allows_non_uniform_groups) {
      diagnostics_.Error(DiagnosticCode::kInvalidOptions, {},
                         "non-uniform work-groups need -cl-std=CL2.0 or CL3.0 in every unit, and "
                         "no -cl-uniform-work-group-size");
      return Status::kInvalidOptions;
    }
    return diagnostics_.has_errors() ? Status::kRejected : Status::kOk;
  }

  Status Link(opencl_library::Archive archive, ParsedProgram& out) {
    const Linker linker(parsed_, diagnostics_);
    if (options_.target != Target::kObject) {
      permitted_.demotes_doubles = workarounds::RemediesForDoubles(options_).demotes;
      Program program(linker, permitted_, archive, out.module.emplace());
      out.module->properties = ir::kSourceProperties;
      program.Lower(diagnostics_);
      if (!diagnostics_.has_errors()) MendArithmetic(program.builtins());
    }
    if (diagnostics_.has_errors()) return Status::kRejected;

    out.kernels = DescribeKernels(linker);
    if (needs_object_) out.object = WriteObject(stored_);
    std::ranges::sort(included_files_);
    std::ranges::unique_copy(included_files_, std::back_inserter(out.included_files));
    return Status::kOk;
  }

 private:
  // Rounding comes first, because the functions that replace division and sqrt handle subnormals
  // themselves.
  void MendArithmetic(opencl_library::Builtins& builtins) const {
    using opencl_library::Subnormals;
    const workarounds::DoubleRemedies remedies = workarounds::RemediesForDoubles(options_);
    if (permitted_.rounds_float_division) builtins.RoundFloatDivisions();
    if (remedies.rounds_division) builtins.RoundDivisionsAndRoots();
    if (permitted_.emulates_denorms) {
      builtins.KeepSubnormals(Subnormals::kOfDoublesAndFloatChoices);
    } else if (remedies.keeps_subnormals && !permitted_.may_flush) {
      builtins.KeepSubnormals(Subnormals::kOfDoubles);
    }
  }

  // These three return false if the build options are invalid.

  bool AddSource(const Source& source, const BuildOptions& build) {
    const ClangInvocation invocation = {
        .source = source, .read_file = options_.read_file, .warnings = options_.warnings};
    if (!Add(build, invocation)) return false;
    const std::vector<Header>& headers = parsed_.back().headers();
    for (const Header& header : headers) included_files_.push_back(header.paths.front());
    if (needs_object_) {
      stored_.push_back(
          {std::string(source.name), std::string(source.text), options_.opencl_options, headers});
    }
    return true;
  }

  bool AddObject(const Source& object) {
    for (StoredUnit& unit : ReadObject(object)) {
      // The unit's warnings were shown when the object was made. With -Werror, a new warning in a
      // later Clang must not make the object fail.
      const ClangInvocation invocation = {.source = {Language::kOpenCl, unit.name, unit.text},
                                          .stored_headers = &unit.headers,
                                          .warnings = Warnings::kOff};
      const std::optional<BuildOptions> build = ParseBuildOptions(
          {.features = options_.features, .opencl_options = unit.options}, diagnostics_);
      if (!build || !Add(*build, invocation)) return false;
      stored_.push_back(std::move(unit));
    }
    return true;
  }

  bool Add(const BuildOptions& build, ClangInvocation invocation) {
    permitted_.may_reassociate &= build.may_reassociate;
    permitted_.finite_math &= build.finite_math;
    permitted_.fast_builtins &= build.fast_builtins;
    permitted_.may_flush &= build.may_flush;
    permitted_.emulates_denorms |= build.emulates_denorms;
    permitted_.rounds_float_division |= build.rounds_float_division;
    permitted_.launches_in_parts |= build.launches_in_parts;
    permitted_.allows_non_uniform_groups &= build.allows_non_uniform_groups;
    permitted_.has_subgroups = build.has_subgroups;
    invocation.arguments = build.clang_arguments;
    invocation.features = options_.features;
    invocation.system_headers = OpenClHeaders();
    return parsed_.emplace_back(invocation, diagnostics_).status() != Status::kInvalidOptions;
  }

  const Options& options_;
  bool needs_object_;
  Diagnostics& diagnostics_;
  std::deque<TranslationUnit> parsed_;
  std::vector<StoredUnit> stored_;
  std::vector<std::string> included_files_;
  // The options of the whole program. An optimization is permitted only if every unit permits it,
  // and more accuracy is given if any unit asks for it.
  BuildOptions permitted_ = {.may_reassociate = true,
                             .finite_math = true,
                             .fast_builtins = true,
                             .may_flush = true,
                             .allows_non_uniform_groups = true};
};

}  // namespace

Status Check(const Source& source, const Options& options, Diagnostics& diagnostics) {
  if (source.language != Language::kObject) {
    return Units(options, /*needs_object=*/false, diagnostics).Parse({&source, 1});
  }
  ReadObject(source);
  return Status::kOk;
}

Status Link(std::span<const Source> sources, const Options& options,
            opencl_library::Archive archive, Diagnostics& diagnostics, ParsedProgram& out) {
  Units units(options, out.needs_object, diagnostics);
  const Status status = units.Parse(sources);
  return status == Status::kOk ? units.Link(archive, out) : status;
}

}  // namespace opencl
}  // namespace refract
