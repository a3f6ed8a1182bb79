#include "runtime/metal_cpu/translation.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/concat.h"
#include "metal_standin/library.h"
#include "runtime/device.h"
#include "runtime/metal_cpu/kernel_side/abi.h"
#include "runtime/metal_cpu/text_editor.h"

namespace refract::runtime::metal_cpu {
namespace {

bool OpensAttributes(const TextEditor& text, size_t position) {
  return text[position] == "[" && text[position + 1] == "[";
}

// The number in `name(12)`.
std::optional<uint32_t> ArgumentOf(const TextEditor& text, size_t name) {
  if (text[name + 1] != "(" || text[name + 3] != ")") return std::nullopt;
  const std::string_view digits = text[name + 2];
  uint32_t value = 0;
  const auto result = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return result.ec == std::errc() ? std::optional(value) : std::nullopt;
}

KernelParameter ReadParameter(const TextEditor& text, size_t attributes) {
  KernelParameter parameter = {std::string(text[attributes - 1]), std::string(text[attributes + 2]),
                               ArgumentOf(text, attributes + 2)};
  const bool needs_slot = text[attributes + 3] == "(";
  if (needs_slot && parameter.slot.value_or(abi::kSlotCount) >= abi::kSlotCount) {
    throw Unsupported(Concat("metal-cpu needs the slot of '", parameter.name,
                             "' to be a number below ", abi::kSlotCount));
  }
  return parameter;
}

bool EndsDeclaration(std::string_view word) {
  return word.empty() || word == ";" || word == "{" || word == "}";
}

// Whether threads of the program can wait for each other, or order their accesses.
bool Synchronizes(const TextEditor& text) {
  return std::ranges::any_of(text.words(), [](std::string_view word) {
    return word.ends_with("_barrier") || word.starts_with("atomic_");
  });
}

// Tells the optimizer what Metal assumes: that a buffer, or a reference to threadgroup memory, is
// reached through no other parameter. Gives what the kernel's body must start with.
std::string Restrict(TextEditor& text, size_t attributes, const KernelParameter& parameter) {
  const std::string_view sigil = text[attributes - 2];
  const bool is_buffer = parameter.attribute == "buffer";
  if (sigil != "&" && (sigil != "*" || !is_buffer)) return "";
  text.Edit(attributes - 2) += " __restrict";
  return sigil == "*" ? Concat(" __metal::ShareWithOtherThreads(", parameter.name, ");") : "";
}

// From the word `kernel`. Gives nothing for a declaration without a body.
std::optional<Kernel> TranslateKernel(TextEditor& text, size_t position, std::string_view scope,
                                      bool synchronizes) {
  Kernel kernel;
  while (!EndsDeclaration(text[position - 1])) --position;
  for (; text[position] != "void" || text[position + 2] != "("; ++position) {
    if (position >= text.size()) return std::nullopt;
    if (text[position] == "max_total_threads_per_threadgroup") {
      kernel.max_threads = ArgumentOf(text, position);
    } else if (const std::string_view quoted = text[position + 2];
               text[position] == "host_name" && quoted.starts_with('"')) {
      kernel.name = quoted.substr(1, quoted.size() - 2);
    }
  }
  kernel.qualified_name = Concat(scope, text[position + 1]);
  if (kernel.name.empty()) kernel.name = kernel.qualified_name;
  const size_t end = text.FindCloser(position + 2);
  if (text[end + 1] != "{") return std::nullopt;

  std::string start;
  for (position += 3; position < end; ++position) {
    if (!OpensAttributes(text, position)) continue;
    start +=
        Restrict(text, position, kernel.parameters.emplace_back(ReadParameter(text, position)));
  }
  if (const size_t closer = text.FindCloser(end + 1); synchronizes && closer < text.size()) {
    // A pragma must stay first in its braces.
    text.Edit(end + 1).insert(0, Concat('{', start));
    text.Edit(closer) += '}';
  }
  return kernel;
}

std::vector<Kernel> TranslateKernels(TextEditor& text) {
  struct Namespace {
    std::string qualifier;
    size_t closer;
  };
  std::vector<Namespace> open = {{"", text.size()}};
  std::vector<Kernel> kernels;
  const bool synchronizes = Synchronizes(text);
  for (size_t position = 0; position < text.size(); ++position) {
    if (position == open.back().closer) open.pop_back();
    if (text[position] == "namespace" && text[position + 2] == "{") {
      open.push_back(
          {Concat(open.back().qualifier, text[position + 1], "::"), text.FindCloser(position + 2)});
    } else if (text[position] == "kernel") {
      std::optional<Kernel> kernel =
          TranslateKernel(text, position, open.back().qualifier, synchronizes);
      if (kernel) kernels.push_back(std::move(*kernel));
    }
  }
  return kernels;
}

// Whether the `constant` at that position starts the definition of a constant, and not of a pointer
// or a reference to one.
bool DefinesConstant(const TextEditor& text, size_t position) {
  const size_t start = text[position - 1] == "const" ? position - 1 : position;
  if (!EndsDeclaration(text[start - 1])) return false;
  for (; !EndsDeclaration(text[position]); ++position) {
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
    if (OpensAttributes(text, position)) {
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

  // Gives the last position that it has dealt with.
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
    return word.starts_with("simd_") || word.starts_with("quad_") || word == "simdgroup_barrier";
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

std::string Launcher(const Kernel& kernel) {
  std::string text = Concat("  [] { __metal::Call(::", kernel.qualified_name);
  for (const KernelParameter& parameter : kernel.parameters) {
    Append(text, ", __metal::inputs::", parameter.attribute,
           parameter.slot ? Concat("_at(", *parameter.slot, ')') : "()");
  }
  return text + "); },\n";
}

}  // namespace

Translation Translate(std::string_view msl) {
  TextEditor text(msl);
  Translation translation;
  translation.kernels = TranslateKernels(text);
  std::string launchers;
  for (const Kernel& kernel : translation.kernels) launchers += Launcher(kernel);
  const bool is_coherent = std::ranges::count(text.words(), "coherent") != 0;
  translation.has_packed_structs = HasPackedAttribute(text);
  RewriteWords(text);
  if (UsesSimdGroups(text)) PathMarker(text).Run();

  translation.code =
      Concat("#define __METAL_SWIZZLES ", metal::SwizzleMembers(text.words()),
             "\n#define __METAL_HAS_COHERENT_BUFFERS ", is_coherent ? "true" : "false",
             "\n#include <prelude.h>\n", MathModePragma(msl), "#line 1 \"", kProgramName, "\"\n",
             text.Text(), "\n#line 1 \"launchers\"\n", "void (*const __launchers[])() = {\n",
             launchers, "};\n__METAL_EXPORT(__launchers)\n");
  return translation;
}

}  // namespace refract::runtime::metal_cpu
