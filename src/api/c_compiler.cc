// The C interface's calls and results.
#include <utility>
#include <variant>

#include "api/c_mirror.h"
#include "api/c_options.h"

// NOLINTNEXTLINE(readability-identifier-naming): C names it.
struct refract_program {
  std::variant<refract::Program, refract::Result> program_or_misuse;
};

namespace refract {
namespace {

static_assert(static_cast<int>(Language::kSpirv) == REFRACT_LANGUAGE_SPIRV);

// A refract_result, and all that it points to.
class OwnedResult : public refract_result {
 public:
  explicit OwnedResult(Result result) : result_(std::move(result)) {
    static_cast<refract_result&>(*this) = MirrorInC(result_, memory_);
    for (const Diagnostic& diagnostic : result_.diagnostics) messages_ += Format(diagnostic);
    messages = messages_.c_str();
  }

  const Reflection& original_reflection() const { return result_.reflection; }

  const char* ReflectionJson() {
    if (reflection_json_.empty()) reflection_json_ = ToJson(result_.reflection, result_.target);
    return reflection_json_.c_str();
  }
  const char* DiagnosticsJson() {
    if (diagnostics_json_.empty()) diagnostics_json_ = ToJson(result_.diagnostics);
    return diagnostics_json_.c_str();
  }

 private:
  Result result_;
  std::pmr::monotonic_buffer_resource memory_{std::pmr::new_delete_resource()};
  std::string messages_;
  std::string reflection_json_;
  std::string diagnostics_json_;
};

// The arguments of a call, in C++.
class Arguments {
 public:
  Arguments(const refract_source* sources, size_t count, const refract_options* handle)
      : handle_(handle != nullptr ? *handle : refract_options()) {
    if (sources == nullptr && count != 0) {
      handle_.complaint = "the source is NULL";
      return;
    }
    for (const refract_source& source : std::span(sources, count)) Add(source);
  }

  std::span<const Source> units() const { return units_; }
  const Options& options() const { return handle_.options; }

  // If the arguments are invalid, returns the result that reports that.
  std::optional<Result> Misuse() const {
    if (handle_.complaint == nullptr) return std::nullopt;
    return Result{
        .status = Status::kInvalidOptions,
        .diagnostics = {{.message = handle_.complaint, .code = DiagnosticCode::kInvalidOptions}}};
  }

  template <typename Call>
  refract_result* ResultOf(Call call) const {
    const std::optional<Result> misuse = Misuse();
    return new OwnedResult(misuse ? *misuse : call());
  }

 private:
  void Add(const refract_source& source) {
    if (source.language > REFRACT_LANGUAGE_SPIRV) {
      handle_.complaint = "unknown language";
    } else if (source.text == nullptr && source.size != 0) {
      handle_.complaint = "a source's text is NULL";
    } else {
      units_.push_back({static_cast<Language>(source.language),
                        source.name != nullptr ? source.name : "",
                        {source.text, source.size}});
    }
  }

  refract_options handle_;
  std::vector<Source> units_;
};

// Returns the result of `call` on the program, or the error that kept the program from being
// created.
template <typename Call>
refract_result* CallProgram(const refract_program* handle, const refract_options* options,
                            Call call) {
  if (handle == nullptr) return nullptr;
  return NullIfOutOfMemory([&] {
    const Arguments arguments(nullptr, 0, options);
    return arguments.ResultOf([&] {
      const auto* program = std::get_if<Program>(&handle->program_or_misuse);
      return program != nullptr ? call(*program, arguments.options())
                                : std::get<Result>(handle->program_or_misuse);
    });
  });
}

}  // namespace

const Reflection* ReflectionBehind(const refract_result* result) {
  return result == nullptr ? nullptr
                           : &static_cast<const OwnedResult*>(result)->original_reflection();
}

}  // namespace refract

using refract::Arguments;
using refract::NullIfOutOfMemory;
using refract::OwnedResult;

const char* refract_version() { return refract::Version().data(); }

const char* refract_result_reflection_json(refract_result* result) {
  if (result == nullptr) return nullptr;
  return NullIfOutOfMemory([&] { return static_cast<OwnedResult*>(result)->ReflectionJson(); });
}

const char* refract_result_diagnostics_json(refract_result* result) {
  if (result == nullptr) return nullptr;
  return NullIfOutOfMemory([&] { return static_cast<OwnedResult*>(result)->DiagnosticsJson(); });
}

void refract_result_destroy(refract_result* result) { delete static_cast<OwnedResult*>(result); }

refract_result* refract_check(const refract_source* source, const refract_options* options) {
  return NullIfOutOfMemory([&] {
    const Arguments arguments(source, 1, options);
    return arguments.ResultOf([&] { return Check(arguments.units()[0], arguments.options()); });
  });
}

refract_result* refract_compile(const refract_source* units, size_t count,
                                const refract_options* options) {
  return NullIfOutOfMemory([&] {
    const Arguments arguments(units, count, options);
    return arguments.ResultOf([&] { return Compile(arguments.units(), arguments.options()); });
  });
}

refract_program* refract_program_create(const refract_source* units, size_t count,
                                        const refract_options* options) {
  return NullIfOutOfMemory([&] {
    const Arguments arguments(units, count, options);
    if (const auto misuse = arguments.Misuse()) return new refract_program{*misuse};
    return new refract_program{refract::Program(arguments.units(), arguments.options())};
  });
}

refract_result* refract_program_parsed(const refract_program* program) {
  return refract::CallProgram(program, nullptr, [](const auto& parsed, const auto& /*options*/) {
    return parsed.parsed();
  });
}

refract_result* refract_program_compile(const refract_program* program,
                                        const refract_options* options) {
  return refract::CallProgram(program, options, [](const auto& parsed, const auto& converted) {
    return parsed.Compile(converted);
  });
}

refract_result* refract_program_check_overrides(const refract_program* program,
                                                const refract_options* options,
                                                const refract_result* kept) {
  return refract::CallProgram(program, options, [&](const auto& parsed, const auto& converted) {
    return parsed.CheckOverrides(converted, refract::ReflectionBehind(kept));
  });
}

void refract_program_destroy(refract_program* program) { delete program; }
