#include "metal_mock/library/functions.h"

#include <algorithm>
#include <cstring>
#include <string_view>

#include "metal_mock/library/device.h"
#include "metal_mock/library/foundation.h"
#include "runtime/metal_cpu/function_constants.h"
#include "runtime/metal_cpu/signature.h"
#include "runtime/metal_cpu/text_editor.h"

namespace metal_mock {
namespace {

namespace metal_cpu = runtime::metal_cpu;
using refract::Slot;

struct CompileOptions : Object {
  using Api = mtl::CompileOptions;
  mtl::LanguageVersion version{};
  bool fast_math = true;
  bool preserve_invariance = false;

  UInteger major() const { return static_cast<UInteger>(version) >> 16; }
  UInteger minor() const { return static_cast<UInteger>(version) & 0xFFFF; }
};

struct Library : Object {
  using Api = mtl::Library;
  std::vector<Function> functions;
  std::string source;
  CompileOptions options;
};

struct ConstantType {
  mtl::DataType type;
  std::string_view name;
  refract::ScalarType scalar;
  size_t size;
};
constexpr ConstantType kConstantTypes[] = {
    {mtl::DataType::kBool, "bool", refract::ScalarType::kBool, 1},
    {mtl::DataType::kHalf, "half", refract::ScalarType::kF16, 2},
    {mtl::DataType::kFloat, "float", refract::ScalarType::kF32, 4},
    {mtl::DataType::kInt, "int", refract::ScalarType::kI32, 4},
    {mtl::DataType::kUInt, "uint", refract::ScalarType::kU32, 4}};

struct ConstantValues : Object {
  using Api = mtl::FunctionConstantValues;
  struct Value {
    ConstantType type;
    uint32_t bits = 0;
  };
  std::map<UInteger, Value> values;
};

// Gives the values in the form in which metal-cpu takes them.
std::vector<refract::Override> OverridesOf(const metal_cpu::TextEditor& text,
                                           const ConstantValues& given) {
  std::vector<refract::Override> overrides;
  for (const metal_cpu::FunctionConstant& declared : metal_cpu::ReadFunctionConstants(text)) {
    const auto found = given.values.find(declared.index);
    if (found == given.values.end()) continue;
    const auto& [type, bits] = found->second;
    Require(type.name == declared.type, "the function constant '", declared.name,
            "' is given a value of another type");
    overrides.push_back({.type = type.scalar,
                         .value = 0,
                         .bits = bits,
                         .is_kept = true,
                         .slot = {.kind = Slot::Kind::kSpecialization, .index = declared.index}});
  }
  return overrides;
}

// Goes back from a parameter's name to the comma or the bracket before its type.
std::set<std::string, std::less<>> TypeBefore(const metal_cpu::TextEditor& text, size_t name) {
  std::set<std::string, std::less<>> words;
  int depth = 0;
  for (size_t at = name - 1; depth > 0 || (text[at] != "," && text[at] != "("); --at) {
    if (text[at] == ">" || text[at] == ")") ++depth;
    if (text[at] == "<" || text[at] == "(") --depth;
    words.emplace(text[at]);
  }
  return words;
}

// Whether the body of the function names the parameter that is declared at that position.
bool IsUsed(const metal_cpu::TextEditor& text, size_t name) {
  size_t body = name;
  while (!text.EndsDeclaration(body)) ++body;
  const auto words = text.words().begin();
  return std::count(words + static_cast<ptrdiff_t>(body),
                    words + static_cast<ptrdiff_t>(text.FindCloser(body)), text[name]) != 0;
}

Function Describe(const metal_cpu::TextEditor& text, const metal_cpu::Function& found) {
  Function function;
  function.name = found.name;
  function.stage = found.stage;
  function.max_threads = found.max_threads;
  function.writes_depth =
      std::ranges::count(found.outputs, "depth", &metal_cpu::Varying::Meaning) != 0;
  for (const metal_cpu::Parameter& declared : found.parameters) {
    if (!declared.slot) continue;
    Parameter parameter = {.name = declared.name,
                           .table = declared.attribute,
                           .index = *declared.slot,
                           .type = TypeBefore(text, declared.position),
                           .is_used = IsUsed(text, declared.position)};
    const std::vector<Parameter> members = MembersOf(text, parameter);
    for (uint32_t element = 0; members.empty() && element < declared.slot_count;
         ++element, ++parameter.index)
      function.parameters.push_back(parameter);
    function.parameters.insert(function.parameters.end(), members.begin(), members.end());
  }
  return function;
}

// The members of one argument buffer come together, in order.
void MirrorMember(const Parameter& member, refract::EntryPoint& entry_point) {
  Slot slot = {.kind = Slot::Kind::kBlock, .index = static_cast<uint32_t>(member.index)};
  std::vector<refract::ArgumentBlock>& blocks = entry_point.blocks;
  if (blocks.empty() || blocks.back().slot.index != slot.index) blocks.push_back({slot});
  slot.offset = static_cast<uint32_t>(*member.offset);
  blocks.back().size = slot.offset + sizeof(uint64_t);
  entry_point.resources.push_back({.name = member.name, .slot = slot});
}

// metal-cpu binds arguments by reflection, so we build reflection from the function's attributes.
refract::EntryPoint Mirror(const Function& function) {
  refract::EntryPoint entry_point = {
      .name = function.name, .target_name = function.name, .stage = function.stage};
  for (const Parameter& parameter : function.parameters) {
    if (parameter.offset) {
      MirrorMember(parameter, entry_point);
      continue;
    }
    const Slot::Kind kind = parameter.table == "buffer"    ? Slot::Kind::kBuffer
                            : parameter.table == "texture" ? Slot::Kind::kTexture
                            : parameter.table == "sampler" ? Slot::Kind::kSampler
                                                           : Slot::Kind::kThreadgroup;
    entry_point.resources.push_back(
        {.slot = {.kind = kind, .index = static_cast<uint32_t>(parameter.index)}});
  }
  return entry_point;
}

// Throws DriverError with the log. `constants` is null until a function is specialized.
Shared<Library> Compile(const std::string& source, const CompileOptions& options,
                        const ConstantValues* constants = nullptr) {
  const metal_cpu::TextEditor text(source);
  const auto has = [&](std::string_view word) {
    return std::ranges::count(text.words(), word) != 0;
  };
  const UInteger version = options.major() * 10 + options.minor();
  Require(version >= 23 && version <= (MacOsVersion() < 15 ? 31 : 32),
          "this system has no such language version");
  Require(!options.fast_math || source.find("math_mode(safe)") == std::string::npos,
          "fast maths is on, and older compilers ignore the pragma that turns it off");
  if (version < 32 && has("coherent")) throw runtime::DriverError("'coherent' needs MSL 3.2");

  auto library = std::make_shared<Library>();
  // With addresses, metal-cpu works on the buffers themselves, as a GPU does.
  refract::Reflection reflection = {.features = {refract::Feature::kAddresses}};
  library->source = source;
  library->options = options;
  if (constants != nullptr) reflection.overrides = OverridesOf(text, *constants);
  const bool needs_constants =
      constants == nullptr && !metal_cpu::ReadFunctionConstants(text).empty();
  for (const metal_cpu::Function& found : metal_cpu::ReadFunctions(text)) {
    const auto is_invariant = [](const metal_cpu::Varying& out) { return out.Find("invariant"); };
    Require(options.preserve_invariance || std::ranges::none_of(found.outputs, is_invariant),
            "[[invariant]] is ignored without preserveInvariance");
    Function& function = library->functions.emplace_back(Describe(text, found));
    function.needs_constants = needs_constants;
    function.entry_point = reflection.entry_points.size();
    reflection.entry_points.push_back(Mirror(function));
  }
  const Shared<runtime::Program> program = Gpu().CreateProgram(source, reflection);
  for (Function& function : library->functions) function.program = program;
  return library;
}

// A log starts with this, so that a test can see which options arrived.
std::string FlagsOf(const CompileOptions& options) {
  return Concat("-std=metal", options.major(), '.', options.minor(),
                options.fast_math ? " -ffast-math" : " -fno-fast-math",
                options.preserve_invariance ? " -fpreserve-invariance" : "");
}

Shared<Function> FindFunction(const Library& library, const String& name) {
  const auto found = std::ranges::find(library.functions, name.text, &Function::name);
  return found == library.functions.end() ? nullptr : std::make_shared<Function>(*found);
}

}  // namespace

void DefineFunctions() {
  DefineClass<CompileOptions>();
  DefineSetter<&CompileOptions::version>("setLanguageVersion:");
  DefineSetter<&CompileOptions::fast_math>("setFastMathEnabled:");
  DefineSetter<&CompileOptions::preserve_invariance>("setPreserveInvariance:");
  Define("newLibraryWithSource:options:error:",
         [](Device&, const Shared<String>& source, const Shared<CompileOptions>& options,
            mtl::Error** error) -> Shared<Library> {
           if (HasQuirk("warning")) Report(error, "warning: unused variable");
           try {
             return Compile(source->text, *options);
           } catch (const runtime::DriverError& failure) {
             return Report(error, Concat(FlagsOf(*options), '\n', failure.what()));
           }
         });
  Define("newFunctionWithName:",
         [](Library& self, const Shared<String>& name) { return FindFunction(self, *name); });

  DefineClass<ConstantValues>();
  Define("setConstantValue:type:atIndex:",
         [](ConstantValues& self, const void* value, mtl::DataType type, UInteger index) {
           const auto* known = std::ranges::find(kConstantTypes, type, &ConstantType::type);
           Require(known != std::end(kConstantTypes), "the mock lacks that type of constant");
           ConstantValues::Value& stored = self.values[index] = {*known};
           std::memcpy(&stored.bits, value, known->size);
         });
  Define("newFunctionWithName:constantValues:error:",
         [](Library& self, const Shared<String>& name, const Shared<ConstantValues>& values,
            mtl::Error** error) -> Shared<Function> {
           const auto function =
               FindFunction(*Compile(self.source, self.options, values.get()), *name);
           return function != nullptr ? function : Report(error, "there is no such function");
         });
}

}  // namespace metal_mock
