#include "runtime/metal_cpu/translation.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "metal_standin/library.h"
#include "runtime/metal_cpu/text_editor.h"

namespace refract::runtime::metal_cpu {
namespace {

// Whether threads of the program can wait for each other, or order their accesses.
bool Synchronizes(const TextEditor& text) {
  return std::ranges::any_of(text.words(), [](std::string_view word) {
    return word.ends_with("_barrier") || word.starts_with("atomic_");
  });
}

// Tells the optimizer what Metal assumes: that a buffer, or a reference to threadgroup memory, is
// reached through no other parameter. Gives what the kernel's body must start with.
std::string Restrict(TextEditor& text, const Parameter& parameter) {
  const std::string_view sigil = text[parameter.position - 1];
  const bool is_buffer = parameter.attribute == "buffer";
  if (sigil != "&" && (sigil != "*" || !is_buffer)) return "";
  text.Edit(parameter.position - 1) += " __restrict";
  return sigil == "*" ? Concat(" __metal::ShareWithOtherThreads(", parameter.name, ");") : "";
}

// A fragment function is left as it is, since its stores must not move past discard_fragment.
void RestrictParameters(TextEditor& text, const std::vector<Function>& functions) {
  const bool synchronizes = Synchronizes(text);
  for (const Function& function : functions) {
    if (function.stage == Stage::kFragment) continue;
    std::string start;
    for (const Parameter& parameter : function.parameters) start += Restrict(text, parameter);
    if (const size_t closer = text.FindCloser(function.body);
        synchronizes && closer < text.size()) {
      // A pragma must stay first in its braces.
      text.Edit(function.body).insert(0, Concat('{', start));
      text.Edit(closer) += '}';
    }
  }
}

// Whether the `constant` at that position starts the definition of a constant, and not of a pointer
// or a reference to one.
bool DefinesConstant(const TextEditor& text, size_t position) {
  const size_t start = text[position - 1] == "const" ? position - 1 : position;
  if (!text.EndsDeclaration(start - 1)) return false;
  for (; !text.EndsDeclaration(position); ++position) {
    if (text[position] == "=") return true;
    if (text[position] == "*" || text[position] == "&" || text[position] == "(") break;
  }
  return false;
}

// Whether the `nullptr` at that position ends `== (threadgroup T*)nullptr`, or the same with `!=`.
bool IsComparedThreadgroupNull(const TextEditor& text, size_t position) {
  if (text[position - 1] != ")" || text[position - 2] != "*") return false;
  if (text[position - 4] != "threadgroup") return false;
  const size_t open = position - (text[position - 5] == "const" ? 6 : 5);
  return text[open - 1] == "=" && (text[open - 2] == "=" || text[open - 2] == "!");
}

// Clang's pragma for the maths mode that the text chooses first, or for Metal's default. The
// relaxed mode is run as the safe one, which it allows.
std::string_view MathModePragma(std::string_view msl) {
  constexpr std::string_view kPragma = "#pragma METAL fp math_mode(";
  const size_t start = msl.find(kPragma);
  const bool is_fast = start == msl.npos || msl.substr(start + kPragma.size()).starts_with("fast");
  return is_fast ? "#pragma float_control(precise, off)\n" : "";
}

void RewriteWords(TextEditor& text) {
  for (size_t position = 0; position < text.size(); ++position) {
    const std::string_view word = text[position];
    if (text.OpensAttributes(position)) {
      const size_t last = std::min(text.FindCloser(position), text.size() - 1);
      for (; position < last; ++position) text.Edit(position).clear();
      text.Edit(last).clear();
    } else if ((word == "%" || word == "%=") && text[position - 1] != "operator") {
      Append(text.Edit(position), " __metal::Modulus{__FILE__, __LINE__} ", word.back());
    } else if (word == "threadgroup" &&
               metal::DeclaresThreadgroupVariable(text.words(), position)) {
      text.Edit(position) = "__METAL_THREADGROUP_VARIABLE";
    } else if (word == "coherent") {
      const size_t last = text[position + 1] == "(" ? position + 3 : position;
      for (; position < last && position + 1 < text.size(); ++position) text.Edit(position).clear();
      text.Edit(position).clear();
    } else if (word == "constant" && DefinesConstant(text, position)) {
      text.Edit(position) = "__METAL_PROGRAM_CONSTANT";
    } else if (word == "nullptr" && IsComparedThreadgroupNull(text, position)) {
      text.Edit(position) = "__metal::FirstThreadgroupAddress()";
    } else if (const auto literal = metal::RespellHalfLiteral(word)) {
      text.Edit(position) = *literal;
    }
  }
}

// Makes each thread keep its path (see abi::Thread), by opening every block with a Block and every
// statement with a call to Reach.
class PathMarker {
 public:
  explicit PathMarker(TextEditor& text) : text_(text) {}

  void Run() {
    for (size_t position = 0; position < text_.size(); ++position) {
      const std::string_view word = text_[position];
      const bool starts_statement = std::exchange(at_statement_, false);
      if (starts_statement) MarkStatement(position);
      if (word == "(") {
        position = text_.FindCloser(position);
      } else if (word == "{") {
        position = Open(position, starts_statement);
      } else if (word == "}" && !open_.empty()) {
        keyword_ = open_.back();
        open_.pop_back();
        EndStatement(/*continues=*/keyword_ == "do");
      } else if (word == ";" || (word == ":" && (keyword_ == "case" || keyword_ == "default"))) {
        EndStatement(/*continues=*/false);
      } else if (word == "do" || word == "switch" || word == "constexpr") {
        keyword_ = word;
      }
    }
  }

 private:
  void MarkStatement(size_t position) {
    const std::string_view word = text_[position];
    if (word == "case" || word == "default") {
      keyword_ = word;
    } else if (word != "}" && word != "else") {
      text_.Edit(position).insert(0, Concat("__metal::Reach(", position, "); "));
    }
  }

  void EndStatement(bool continues) {
    at_statement_ = !open_.empty() && !continues;
    keyword_ = "";
  }

  // Returns the position of the last word that it handled.
  size_t Open(size_t position, bool starts_statement) {
    const std::string_view before = text_[position - 1];
    const bool is_block = starts_statement || before == ")" || before == "else" || before == "do" ||
                          before == "const" || before == "thread";
    // Outside functions, other braces hold a namespace's or a struct's functions.
    if (!is_block && open_.empty()) return position;
    if (!is_block || keyword_ == "constexpr") {
      if (is_block) keyword_ = "";
      return text_.FindCloser(position);
    }
    // A case label cannot jump past a declaration, and a pragma must stay first in its braces.
    if (const size_t closer = text_.FindCloser(position);
        keyword_ != "switch" && closer < text_.size()) {
      text_.Edit(position) += " __metal::Block __block; {";
      text_.Edit(closer) += '}';
    }
    open_.push_back(keyword_);
    EndStatement(/*continues=*/false);
    return position;
  }

  TextEditor& text_;
  std::vector<std::string_view> open_;  // The keyword_ of each block that is open.
  std::string_view keyword_;            // The one that matters in this statement, if any.
  bool at_statement_ = false;
};

bool UsesSimdGroups(const TextEditor& text) {
  return std::ranges::any_of(text.words(), [](std::string_view word) {
    return word.starts_with("simd_") || word.starts_with("quad_") || word == "simdgroup_barrier" ||
           word == "simdgroup_load" || word == "simdgroup_store" ||
           word.starts_with("simdgroup_multiply");
  });
}

// Whether it calls anything that takes derivatives if a fragment function is the caller.
bool MayTakeDerivatives(const TextEditor& text) {
  return std::ranges::any_of(text.words(), [](std::string_view word) {
    return word == "dfdx" || word == "dfdy" || word == "fwidth" || word == "sample" ||
           word == "sample_compare";
  });
}

bool HasPackedAttribute(const TextEditor& text) {
  for (size_t position = 0; position < text.size(); ++position) {
    if (text[position] != "__attribute__") continue;
    const size_t end = std::min(text.FindCloser(position + 1), text.size());
    for (; position < end; ++position) {
      if (text[position] == "packed" || text[position] == "__packed__") return true;
    }
  }
  return false;
}

// Writes the lambda that kernel_side/render.h describes.
std::string ListVaryings(const std::vector<Varying>& varyings, size_t first, size_t count) {
  std::string text = "__metal::render::Listed([](auto& __value, auto __visit) {";
  for (size_t index = first; index < first + count; ++index) {
    Append(text, " __visit(__value", varyings[index].path, ", ", index, ");");
  }
  return text + " })";
}

// Writes the initializer of an abi::Launcher.
std::string Launcher(const Function& function) {
  const bool is_kernel = function.stage == Stage::kCompute;
  std::string arguments = Concat("::", function.qualified_name);
  if (!is_kernel) {
    Append(arguments, ", ", ListVaryings(function.outputs, 0, function.outputs.size()));
  }
  for (const Parameter& parameter : function.parameters) {
    if (parameter.attribute.empty()) {
      Append(arguments, ", ",
             ListVaryings(function.inputs, parameter.first_input, parameter.input_count));
    } else {
      Append(arguments, ", __metal::inputs::", parameter.attribute,
             parameter.slot ? Concat("_at(", *parameter.slot, ')') : "()");
    }
  }
  if (is_kernel) return Concat("  {[] { __metal::Call(", arguments, "); }, nullptr},\n");
  return Concat("  {[] { __metal::render::Run(", arguments, "); },\n",
                "   [](auto* __inputs, auto* __outputs) { ",
                "__metal::render::Describe(__inputs, __outputs, ", arguments, "); }},\n");
}

}  // namespace

Translation Translate(std::string_view msl) {
  TextEditor text(msl);
  Translation translation = {.functions = ReadFunctions(text)};
  const auto has = [&](Stage stage) {
    return std::ranges::count(translation.functions, stage, &Function::stage) != 0;
  };
  std::string launchers;
  for (const Function& function : translation.functions) launchers += Launcher(function);
  const bool is_coherent = std::ranges::count(text.words(), "coherent") != 0;
  translation.has_packed_structs = HasPackedAttribute(text);
  RestrictParameters(text, translation.functions);
  RewriteWords(text);
  if (UsesSimdGroups(text) || (has(Stage::kFragment) && MayTakeDerivatives(text)))
    PathMarker(text).Run();

  translation.code =
      Concat("#define __METAL_SWIZZLES ", metal::SwizzleMembers(text.words()),
             "\n#define __METAL_HAS_COHERENT_BUFFERS ", is_coherent ? "true" : "false",
             "\n#include <prelude.h>\n",
             has(Stage::kVertex) || has(Stage::kFragment) ? "#include <render.h>\n" : "",
             MathModePragma(msl), "#line 1 \"", kProgramName, "\"\n", text.Text(),
             "\n#line 1 \"launchers\"\n", "const __metal::abi::Launcher __launchers[] = {\n",
             launchers, "};\n__METAL_EXPORT(__launchers)\n");
  return translation;
}

}  // namespace refract::runtime::metal_cpu
