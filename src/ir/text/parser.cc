#include <algorithm>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "base/ascii.h"
#include "base/concat.h"
#include "ir/builder.h"
#include "ir/op_table.h"
#include "ir/properties.h"
#include "ir/text/text.h"
#include "ir/text/value_parser.h"
#include "ir/text/words.h"

namespace refract::ir {
namespace {

class Parser : ValueParser {
 public:
  explicit Parser(const SourceFile& file) : ValueParser(file) {}

  Module Run();

 private:
  // Declares every module-scope name, so that anything may come before its definition.
  void Declare();
  void DeclareStruct(bool is_union);
  void DeclareSymbol(std::string_view label, Value value);
  Name NameOf(std::string_view label);
  Name ParseName();

  void ParseStruct(bool is_union);
  uint32_t ParseAlignment();
  void ParseOverride();
  void ParseGlobal();
  bool ParseVaryingWord(Varying& varying);
  bool ParsePartWord(Global& global);
  void ParseEntryPoint();
  void ParseArguments(EntryPoint& entry);
  Argument ParseArgument(Value value);
  Slot ParseSlot();
  void ParseFunction();
  void ParseBlock(Builder& builder, BlockId block);
  void ParseInst(Builder& builder);
  void ParseCases(Builder& builder, InstId inst);

  IdMap<FunctionId, decltype(locals_)> parameters_;
};

Module Parser::Run() {
  module_.properties = kSourceProperties;
  Declare();
  in_.Seek(0);
  for (in_.SkipNewlines(); !in_.AtEnd(); in_.SkipNewlines()) {
    if (in_.Peek() == "struct" || in_.Peek() == "union") {
      ParseStruct(in_.Next() == "union");
    } else if (in_.Accept("override")) {
      ParseOverride();
    } else if (in_.Accept("global")) {
      ParseGlobal();
    } else if (in_.Accept("entry")) {
      ParseEntryPoint();
    } else {
      in_.Expect("func");
      ParseFunction();
    }
  }
  return std::move(module_);
}

void Parser::Declare() {
  while (!in_.AtEnd()) {
    const std::string_view word = in_.Next();
    if (in_.Peek().starts_with('$') && (word == "struct" || word == "union"))
      DeclareStruct(word == "union");
    if (!in_.Peek().starts_with('@')) continue;
    const std::string_view label = in_.Peek();
    const Span span = in_.span();
    if (word == "func") {
      Function function;
      function.name = NameOf(label);
      function.span = span;
      DeclareSymbol(label, module_.AddFunction(std::move(function)));
    } else if (word == "global") {
      DeclareSymbol(label, module_.AddGlobal({.name = NameOf(label), .span = span, .type = kVoid}));
    } else if (word == "override") {
      in_.Next();
      in_.Expect(":");
      module_.overrides.push_back({.name = NameOf(label), .span = span, .type = ParseScalar()});
      DeclareSymbol(label, module_.OverrideValue(module_.overrides.size() - 1));
    }
  }
}

// Reads the struct's size and alignment now, because an array of the struct needs them. ParseStruct
// reads the members later.
void Parser::DeclareStruct(bool is_union) {
  const TypeId type = module_.types.DeclareStruct(NameOf(in_.Peek()), in_.span());
  if (!structs_.emplace(in_.Peek(), type).second) in_.Fail("a new name");
  in_.Next();
  in_.Expect("size");
  const uint32_t size = in_.Number();
  in_.Expect("align");
  const uint32_t alignment = ParseAlignment();
  module_.types.DefineStruct(type, {}, size, alignment, is_union);
}

void Parser::DeclareSymbol(std::string_view label, Value value) {
  if (!symbols_.emplace(label, value).second) in_.Fail(Concat("only one '", label, "'"));
}

Name Parser::ParseName() {
  if (!std::ranges::all_of(in_.Peek(), words::IsNameCharacter)) in_.Fail("a name");
  return module_.names.Intern(in_.Next());
}

Name Parser::NameOf(std::string_view label) {
  label = label.substr(1, label.find('.') - 1);
  return label.empty() || IsDigit(label[0]) ? Name() : module_.names.Intern(label);
}

void Parser::ParseStruct(bool is_union) {
  const TypeId type = Find(structs_, "a struct's name");
  while (!in_.Accept("{")) in_.Next();
  std::vector<Member> members;
  for (in_.SkipNewlines(); !in_.Accept("}"); in_.SkipNewlines()) {
    const Name name = ParseName();
    in_.Expect(":");
    const TypeId member_type = ParseValueType();
    in_.Expect("at");
    members.push_back({name, member_type, in_.Number()});
    in_.Accept(",");
  }
  module_.types.DefineStruct(type, std::move(members), module_.types[type].size,
                             module_.types[type].alignment, is_union);
}

uint32_t Parser::ParseAlignment() {
  const uint32_t alignment = in_.Number();
  if (!std::has_single_bit(alignment)) in_.Fail("a power of two before this");
  return alignment;
}

void Parser::ParseOverride() {
  const ConstantId reference = Find(symbols_, "an override's name").constant();
  if (!reference) in_.Fail("an override's name before this");
  Override& override = module_.overrides[module_.constants[reference].bits];
  in_.Expect(":");
  ParseScalar();
  if (in_.Accept("id")) override.id = in_.Number();
  if (in_.Accept("=")) override.initializer = ParseConstant();
}

void Parser::ParseGlobal() {
  const GlobalId id = Find(symbols_, "a global's name").global();
  if (!id) in_.Fail("a global's name before this");
  Global& global = module_[id];
  in_.Expect(":");
  global.type = ParseType();
  while (true) {
    if (in_.Accept("binding")) {
      global.binding = Binding{in_.Number(), in_.Number()};
    } else if (in_.Accept("aliased")) {
      global.aliased = true;
    } else if (in_.Accept("coherent")) {
      global.coherent = true;
    } else if (in_.Accept("zeroed")) {
      global.zeroed = true;
    } else if (in_.Accept("large_table")) {
      global.large_table = true;
    } else if (in_.Peek() == "hidden") {
      module_.interface.variables[id] = ParseArgument(id);
    } else if (in_.Accept("align")) {
      global.alignment = ParseAlignment();
    } else if (!ParseVaryingWord(global.varying) && !ParsePartWord(global)) {
      break;
    }
  }
  if (in_.Accept("=")) global.initializer = ParseConstant();
}

bool Parser::ParseVaryingWord(Varying& varying) {
  if (const auto role = in_.AcceptOneOf<OutputRole>(words::kRoles)) {
    varying.role = *role;
    if (role == OutputRole::kLocation) varying.location = in_.Number();
  } else if (const auto interpolation = in_.AcceptOneOf<Interpolation>(words::kInterpolations)) {
    varying.interpolation = *interpolation;
  } else if (const auto sampling = in_.AcceptOneOf<Sampling>(words::kSamplings)) {
    varying.sampling = *sampling;
  } else if (in_.Accept("blend_source")) {
    varying.blend_source = in_.Number();
  } else if (in_.Accept("invariant")) {
    varying.invariant = true;
  } else {
    return false;
  }
  return true;
}

bool Parser::ParsePartWord(Global& global) {
  DescriptorPart part = global.part.value_or(DescriptorPart());
  if (in_.Accept("combined")) {
    part.combined = true;
  } else if (in_.Accept("element")) {
    part.element = in_.Number();
    in_.Expect("of");
    part.array_size = in_.Number();
  } else if (in_.Accept("input_attachment")) {
    part.input_attachment = in_.Number();
  } else {
    return false;
  }
  global.part = part;
  return true;
}

void Parser::ParseEntryPoint() {
  EntryPoint entry = {.stage = in_.OneOf<Stage>(words::kStages)};
  entry.function = Find(symbols_, "a function").function();
  if (!entry.function) in_.Fail("a function before this");
  entry.name = in_.Accept("as") ? ParseName() : module_[entry.function].name;
  if (in_.Accept("workgroup_size")) {
    for (Value& size : entry.workgroup_size) {
      size = ParseConstant();
      in_.Accept(",");
    }
  }
  if (in_.Accept("subgroup_size")) entry.subgroup_size = ParseConstant();
  entry.is_kernel = in_.Accept("kernel");
  entry.strict_floats = in_.Accept("strict_floats");
  entry.early_tests = in_.Accept("early_tests");
  entry.sample_positions = in_.Accept("sample_positions");
  if (in_.Accept("{")) ParseArguments(entry);
  module_.entry_points.push_back(entry);
}

// An entry point that names parameters must come after its function.
void Parser::ParseArguments(EntryPoint& entry) {
  locals_ = parameters_.Get(entry.function);
  for (in_.SkipNewlines(); !in_.Accept("}"); in_.SkipNewlines()) {
    if (in_.Peek().starts_with('$')) {
      entry.blocks.push_back({ParseType(), ParseSlot()});
    } else {
      entry.arguments.push_back(ParseArgument(ParseValue()));
    }
  }
  locals_.clear();
}

Argument Parser::ParseArgument(Value value) {
  Argument argument = {.value = value};
  if (in_.Accept("hidden")) argument.role = in_.OneOf<Role>(words::kHiddenRoles);
  if (in_.Accept("of")) argument.resource = in_.Number();
  if (in_.Accept("size")) argument.size = in_.Number();
  argument.slot = ParseSlot();
  return argument;
}

Slot Parser::ParseSlot() {
  if (!in_.Accept("in")) return {};
  Slot slot = {.kind = in_.OneOf<Slot::Kind>(words::kSlots), .index = in_.Number()};
  if (in_.Accept("set")) slot.set = in_.Number();
  if (in_.Accept("at")) slot.offset = in_.Number();
  return slot;
}

void Parser::ParseFunction() {
  const FunctionId id = Find(symbols_, "a function's name").function();
  if (!id) in_.Fail("a function's name before this");
  Function& function = module_[id];
  in_.Expect("(");
  while (!in_.Accept(")")) {
    const Span span = in_.span();
    const std::string_view label = in_.Next();
    in_.Expect(":");
    const TypeId type = ParseValueType();
    locals_[label] = function.AddParameter(type, NameOf(label), span);
    in_.Accept(",");
  }
  parameters_[id] = locals_;
  if (in_.Accept("->")) function.result_type = ParseType();
  if (in_.Accept("builtin")) function.builtin = Builtin::Named(module_.names, ParseName());
  if (in_.Accept("intrinsic")) function.intrinsic = module_.names.Intern(in_.Quoted());
  function.never_inline = in_.Accept("never_inline");
  Builder builder(module_, function);
  ParseBlock(builder, Function::body());
  locals_.clear();
}

void Parser::ParseBlock(Builder& builder, BlockId block) {
  in_.Expect("{");
  builder.Within(block, [&] {
    for (in_.SkipNewlines(); !in_.Accept("}"); in_.SkipNewlines()) ParseInst(builder);
  });
}

void Parser::ParseInst(Builder& builder) {
  builder.SetSpan(in_.span());
  std::string_view label;
  TypeId type = kVoid;
  if (in_.Peek().starts_with('%')) {
    label = in_.Next();
    in_.Expect(":");
    type = ParseValueType();
    in_.Expect("=");
  }
  const std::optional<Op> op = FindOp(in_.Peek());
  if (!op || Info(*op).category == Category::kPlaceholder) in_.Fail("an op");
  in_.Next();
  Flags flags = Flags::kNone;
  while (const auto bit = in_.AcceptOneOf<uint32_t>(words::kFlags))
    flags = flags | static_cast<Flags>(1U << *bit);
  const uint32_t alignment = op == Op::kVar && in_.Accept("align") ? ParseAlignment() : 0;
  const uint32_t unroll_count = op == Op::kLoop && in_.Accept("by") ? in_.Number() : 0;
  ValueList operands;
  if (in_.Peek() != "\n" && in_.Peek() != "{" && in_.Peek() != "}") {
    do {
      operands.push_back(ParseValue());
    } while (in_.Accept(","));
  }
  if (kTextureOps.Has(*op) && operands.size() < kTextureOperandCount)
    operands.resize(kTextureOperandCount);

  Function& function = builder.function();
  const InstId inst = builder.Emit(*op, type, operands, flags).inst();
  if (alignment != 0) function.SetAlignment(inst, alignment);
  if (unroll_count != 0) function.SetUnrollCount(inst, unroll_count);
  if (!label.empty()) {
    function.SetName(inst, NameOf(label));
    locals_[label] = inst;
  }
  if (op == Op::kSwitch) return ParseCases(builder, inst);
  if (op != Op::kIf && op != Op::kLoop) return;
  ParseBlock(builder, function.AddBlock(inst));
  const BlockId second = function.AddBlock(inst, function.first_block(inst));
  if (in_.Accept(op == Op::kIf ? "else" : "continuing")) ParseBlock(builder, second);
}

void Parser::ParseCases(Builder& builder, InstId inst) {
  in_.Expect("{");
  for (in_.SkipNewlines(); !in_.Accept("}"); in_.SkipNewlines()) {
    in_.Expect("case");
    ValueList labels;
    bool is_default = false;
    do {
      if (in_.Accept("default")) {
        is_default = true;
      } else {
        labels.push_back(ParseConstant());
      }
    } while (in_.Accept(","));
    ParseBlock(builder, builder.AddCase(inst, labels, is_default));
  }
}

}  // namespace

Module Parse(const SourceFile& file) { return Parser(file).Run(); }

}  // namespace refract::ir
