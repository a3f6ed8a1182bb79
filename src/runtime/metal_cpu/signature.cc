#include "runtime/metal_cpu/signature.h"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <map>
#include <utility>

#include "base/concat.h"
#include "runtime/device.h"

namespace refract::runtime::metal_cpu {
namespace {

bool IsResource(const Attribute& attribute) {
  return attribute.name == "buffer" || attribute.name == "texture" || attribute.name == "sampler" ||
         attribute.name == "threadgroup";
}

bool IsModifier(const Attribute& attribute) {
  constexpr std::string_view kModifiers[] = {
      "flat",   "index",    "invariant", "post_depth_coverage", "raster_order_group",
      "shared", "stage_in", "user"};
  return attribute.name.ends_with("_perspective") ||
         std::ranges::count(kModifiers, attribute.name) != 0;
}

std::optional<uint32_t> ParseNumber(std::string_view digits) {
  if (digits.ends_with('u')) digits.remove_suffix(1);
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return value;
}

std::optional<Stage> StageNamed(std::string_view word) {
  if (word == "kernel") return Stage::kCompute;
  if (word == "vertex") return Stage::kVertex;
  if (word == "fragment") return Stage::kFragment;
  return std::nullopt;
}

// A parameter, or a member of a struct.
struct Declaration {
  std::string type;  // The type's name, with any namespaces.
  size_t name = 0;
  std::vector<Attribute> attributes;
};

class SignatureReader {
 public:
  explicit SignatureReader(const TextEditor& text) : text_(text) {}

  std::vector<Function> Run() {
    std::vector<Function> functions;
    for (size_t position = 0; position < text_.size(); ++position) {
      const std::string_view word = text_[position];
      if (position == namespaces_.back().closer) namespaces_.pop_back();
      if (word == "namespace" && text_[position + 2] == "{") {
        namespaces_.push_back(
            {Qualify(Concat(text_[position + 1], "::")), text_.FindCloser(position + 2)});
      } else if (word == "struct") {
        NoteStruct(position);
      } else if (word == "{" && text_[position - 1] == ")") {
        position = text_.FindCloser(position);
      } else if (StageNamed(word)) {
        if (std::optional<Function> function = ReadFunction(position)) {
          functions.push_back(std::move(*function));
        }
      }
    }
    return functions;
  }

 private:
  struct Namespace {
    std::string qualifier;
    size_t closer;
  };

  struct Struct {
    std::string scope;
    size_t open;  // The position of its opening brace.
  };

  const std::string& scope() const { return namespaces_.back().qualifier; }
  std::string Qualify(std::string_view name) const { return Concat(scope(), name); }

  void NoteStruct(size_t keyword) {
    const bool has_tag = text_[keyword + 1] != "{";
    const size_t open = keyword + (has_tag ? 2 : 1);
    if (text_[open] != "{") return;
    if (has_tag) structs_.emplace(Qualify(text_[keyword + 1]), Struct{scope(), open});
    if (text_[keyword - 1] == "typedef") {
      structs_.emplace(Qualify(text_[text_.FindCloser(open) + 1]), Struct{scope(), open});
    }
  }

  // Looks in the scope `from`, which is empty or ends in "::", and then in those around it.
  const Struct* FindStruct(std::string_view name, std::string_view from) const {
    const auto found = structs_.find(Concat(from, name));
    if (found != structs_.end()) return &found->second;
    if (from.empty()) return nullptr;
    from.remove_suffix(2);
    return FindStruct(name, from.substr(0, from.rfind(':') + 1));
  }

  std::string QualifiedNameEndingAt(size_t last) const {
    std::string name(text_[last]);
    for (; text_[last - 1] == "::"; last -= 2) name.insert(0, Concat(text_[last - 2], "::"));
    return name;
  }

  // Reads one `[[...]]`, and returns the position of its last bracket.
  size_t ReadAttributes(size_t open, std::vector<Attribute>& attributes) const {
    const size_t last = text_.FindCloser(open);
    for (size_t position = open + 2; position + 1 < last; ++position) {
      if (text_[position] == ",") continue;
      Attribute& attribute = attributes.emplace_back(Attribute{std::string(text_[position]), ""});
      if (text_[position + 1] != "(") continue;
      const size_t closer = text_.FindCloser(position + 1);
      for (position += 2; position < closer; ++position) attribute.argument += text_[position];
    }
    return last;
  }

  // Reads the parameters or the data members in the brackets that start at `open`.
  std::vector<Declaration> ReadDeclarations(size_t open) const {
    const bool in_struct = text_[open] == "{";
    const size_t end = text_.FindCloser(open);
    std::vector<Declaration> declarations;
    Declaration next;
    bool is_data = true;
    bool is_named = false;
    int angles = 0;
    for (size_t position = open + 1; position <= end; ++position) {
      const std::string_view word = text_[position];
      if (position == end || word == ";" || (word == "," && angles == 0 && is_data) ||
          (word == "{" && !is_data)) {
        if (is_data && next.name != 0) {
          // In `T a, b;`, the second has the type of the first.
          const bool shares_type = text_[next.name - 1] == "," && !declarations.empty();
          next.type = shares_type ? declarations.back().type : QualifiedNameEndingAt(next.name - 1);
          declarations.push_back(std::move(next));
        }
        next = {};
        is_data = true;
        is_named = false;
        angles = 0;
      } else if (text_.OpensAttributes(position)) {
        ReadAttributes(position, next.attributes);
      } else if (word == "=") {
        is_named = true;
      } else if (!is_named) {
        if (word == "<") ++angles;
        if (word == ">") --angles;
        if (in_struct && (word == "(" || word == "static" || word == "using" || word == "typedef" ||
                          word == "operator")) {
          is_data = false;
        }
        if (word != "[" && word != "{") next.name = position;
      }
      if (word == "(" || word == "[" || word == "{") {
        position = std::min(text_.FindCloser(position), end - 1);
      }
    }
    return declarations;
  }

  // Adds the value, or each of its members if its type is a struct. A member inherits the
  // attributes of the struct, which is how MSL gives all of them one interpolation.
  void Flatten(const Varying& value, const Struct* type, std::vector<Varying>& varyings,
               size_t used_at) const {
    // A struct must be complete before it is used, so the recursion ends.
    if (type == nullptr || text_.FindCloser(type->open) >= used_at) {
      varyings.push_back(value);
      return;
    }
    for (const Declaration& member : ReadDeclarations(type->open)) {
      Varying part = {std::string(text_[member.name]), Concat(value.path, '.', text_[member.name]),
                      member.attributes};
      std::ranges::copy(value.attributes, std::back_inserter(part.attributes));
      Flatten(part, FindStruct(member.type, type->scope), varyings, member.name);
    }
  }

  void AddParameter(const Declaration& declaration, Function& function) const {
    Parameter& parameter = function.parameters.emplace_back(
        Parameter{.name = std::string(text_[declaration.name]), .position = declaration.name});
    const std::vector<Attribute>& attributes = declaration.attributes;
    if (const auto resource = std::ranges::find_if(attributes, IsResource);
        resource != attributes.end()) {
      parameter.attribute = resource->name;
      parameter.slot = ParseNumber(resource->argument);
      // Only an array's type ends in a number, as in `array<sampler, 4>`.
      if (text_[declaration.name - 1] == ">")
        parameter.slot_count = ParseNumber(text_[declaration.name - 2]).value_or(1);
      if (uint64_t{parameter.slot.value_or(abi::kSlotCount)} + parameter.slot_count <=
          abi::kSlotCount)
        return;
      throw Unsupported(Concat("metal-cpu needs the slot of '", parameter.name,
                               "' to be a number below ", abi::kSlotCount));
    }
    const bool is_kernel = function.stage == Stage::kCompute;
    const Struct* type = FindStruct(declaration.type, scope());
    if (attributes.empty() && (is_kernel || type == nullptr)) {
      throw Unsupported(Concat("metal-cpu needs an attribute on the parameter '", parameter.name,
                               "' of '", function.name, '\''));
    }
    if (is_kernel) {
      parameter.attribute = attributes.front().name;
      return;
    }
    parameter.first_input = function.inputs.size();
    Flatten({parameter.name, "", attributes}, type, function.inputs, declaration.name);
    parameter.input_count = function.inputs.size() - parameter.first_input;
  }

  // Starts from the word that names the stage. Returns nothing for a declaration without a body.
  std::optional<Function> ReadFunction(size_t keyword) const {
    size_t name = keyword;
    while (!text_.EndsDeclaration(name - 1)) --name;
    std::vector<Attribute> attributes;
    for (; name <= keyword || text_[name + 1] != "(" || text_[name] == "__attribute__"; ++name) {
      if (text_.EndsDeclaration(name)) return std::nullopt;
      if (text_.OpensAttributes(name)) {
        name = ReadAttributes(name, attributes);
      } else if (text_[name] == "__attribute__") {
        name = text_.FindCloser(name + 1);
      }
    }
    Function function = {.stage = *StageNamed(text_[keyword]),
                         .name = Qualify(text_[name]),
                         .qualified_name = Qualify(text_[name]),
                         .body = text_.FindCloser(name + 1) + 1};
    if (text_[function.body] != "{") return std::nullopt;

    for (const auto& [attribute, argument] : attributes) {
      if (attribute == "max_total_threads_per_threadgroup") {
        function.max_threads = ParseNumber(argument);
      } else if (attribute == "host_name" && argument.starts_with('"')) {
        function.name = argument.substr(1, argument.size() - 2);
      } else if (attribute == "early_fragment_tests") {
        function.early_fragment_tests = true;
      }
    }
    for (const Declaration& parameter : ReadDeclarations(name + 1)) {
      if (text_[parameter.name] != "void") AddParameter(parameter, function);
    }
    if (text_[name - 1] != "void") ReadResult(name, function);
    return function;
  }

  void ReadResult(size_t name, Function& function) const {
    Flatten({.name = "the result"}, FindStruct(QualifiedNameEndingAt(name - 1), scope()),
            function.outputs, name);
    // A result that is not a struct is the position, and a lone color needs no attribute.
    for (Varying& output : function.outputs) {
      if (!output.Meaning().empty()) continue;
      if (function.stage == Stage::kFragment) {
        output.attributes.push_back({"color", "0"});
      } else if (output.path.empty()) {
        output.attributes.push_back({"position", ""});
      }
    }
  }

  const TextEditor& text_;
  // The namespaces that enclose the current position.
  std::vector<Namespace> namespaces_ = {{"", text_.size()}};
  std::map<std::string, Struct> structs_;
};

}  // namespace

const Attribute* Varying::Find(std::string_view attribute) const {
  const auto found = std::ranges::find(attributes, attribute, &Attribute::name);
  return found != attributes.end() ? &*found : nullptr;
}

std::optional<uint32_t> Varying::NumberOf(std::string_view attribute) const {
  const Attribute* found = Find(attribute);
  if (found == nullptr) return std::nullopt;
  if (const std::optional<uint32_t> number = ParseNumber(found->argument)) return number;
  throw Unsupported(
      Concat("metal-cpu needs the [[", attribute, "]] of '", name, "' to be a number"));
}

std::string_view Varying::Meaning() const {
  const auto found = std::ranges::find_if_not(attributes, IsModifier);
  return found != attributes.end() ? found->name : std::string_view();
}

std::vector<Function> ReadFunctions(const TextEditor& text) { return SignatureReader(text).Run(); }

std::string NameOf(abi::ValueType type) {
  using Kind = abi::ValueType::Kind;
  const std::string_view integer = type.size == 1 ? "char" : type.size == 2 ? "short" : "int";
  const std::string scalar = type.kind == Kind::kBool ? "bool"
                             : type.kind == Kind::kFloat
                                 ? (type.size == 2 ? "half" : "float")
                                 : Concat(type.kind == Kind::kUnsigned ? "u" : "", integer);
  return type.lanes == 1 ? scalar : Concat(scalar, type.lanes);
}

}  // namespace refract::runtime::metal_cpu
