#include <algorithm>
#include <cmath>
#include <concepts>
#include <map>
#include <vector>

#include "base/concat.h"
#include "base/numbers.h"
#include "ir/op_table.h"
#include "ir/text/text.h"
#include "ir/text/words.h"

namespace refract::ir {
namespace {

using words::Word;

std::string Sanitize(std::string_view name) {
  std::string text(name);
  std::ranges::replace_if(text, [](char c) { return !words::IsNameCharacter(c); }, '_');
  return text;
}

// Gives each thing a distinct label when it is first mentioned. Two things named x become x and
// x.1, and unnamed things become 1, 2 and so on.
class Labels {
 public:
  const std::string& Of(uint64_t key, std::string_view name) {
    std::string& label = labels_[key];
    if (!label.empty()) return label;
    label = Sanitize(name);
    const uint32_t earlier = counts_[label]++;
    if (label.empty()) {
      Append(label, earlier + 1);
    } else if (earlier != 0) {
      Append(label, '.', earlier);
    }
    return label;
  }

 private:
  std::map<uint64_t, std::string> labels_;
  std::map<std::string, uint32_t> counts_;
};

class Printer {
 public:
  explicit Printer(const Module& module) : module_(module) {}

  std::string Take() { return std::move(out_); }
  void WriteModule();
  void WriteFunction(FunctionId id);

  // Appends text, integers, types, values and lists of values.
  template <typename... Pieces>
  void Write(const Pieces&... pieces) {
    (WritePiece(pieces), ...);
  }

 private:
  void WritePiece(std::string_view text) { out_ += text; }
  void WritePiece(std::integral auto piece) { AppendPiece(out_, piece); }
  void WritePiece(TypeId id);
  void WritePiece(Value value);
  void WritePiece(Values values);
  void WriteOverrideName(uint64_t index);
  void WriteTexture(const Type& type);
  void WriteConstant(ConstantId id);
  void WriteStruct(TypeId id);
  void WriteGlobal(GlobalId id);
  void WriteVarying(const Varying& varying);
  void WriteEntryPoint(const EntryPoint& entry);
  void WriteArguments(const EntryPoint& entry);
  void WriteArgument(const Argument& argument);
  void WriteSlot(const Slot& slot);
  void WriteBlock(BlockId block, size_t depth);
  void WriteInst(InstId inst, size_t depth);
  void WriteBlocksOf(InstId inst, size_t depth);

  const Module& module_;
  const Function* function_ = nullptr;
  Labels locals_, symbols_, struct_labels_;
  std::vector<TypeId> structs_;  // The structs that have been mentioned so far.
  IdMap<TypeId, bool> mentioned_;
  IdMap<GlobalId, bool> is_written_;
  std::string out_;
};

void Printer::WriteModule() {
  for (size_t index = 0; index < module_.overrides.size(); ++index) {
    const Override& override = module_.overrides[index];
    Write("override ");
    WriteOverrideName(index);
    Write(": ", override.type);
    if (override.id) Write(" id ", *override.id);
    if (override.initializer) Write(" = ", override.initializer);
    Write('\n');
  }
  for (const GlobalId id : module_.globals) WriteGlobal(id);
  for (const FunctionId id : module_.functions) {
    if (!out_.empty()) Write('\n');
    WriteFunction(id);
  }
  for (const EntryPoint& entry : module_.entry_points) WriteEntryPoint(entry);

  // Structs are printed first, but only now do we know which are in use. Printing one may mention
  // more.
  const std::string rest = std::exchange(out_, {});
  size_t written = 0;
  while (written < structs_.size()) WriteStruct(structs_[written++]);
  Write(out_.empty() ? "" : "\n", rest);
}

void Printer::WriteStruct(TypeId id) {
  const Struct& record = module_.types.StructOf(id);
  Write(record.is_union ? "union " : "struct ", id);
  Write(" size ", module_.types[id].size, " align ", module_.types[id].alignment, " {\n");
  for (const Member& member : record.members) {
    const std::string name = member.name ? Sanitize(module_.names[member.name]) : "_";
    Write("  ", name, ": ", member.type, " at ", member.offset, '\n');
  }
  Write("}\n");
}

void Printer::WriteGlobal(GlobalId id) {
  const Global& global = module_[id];
  is_written_[id] = true;
  Write("global ", id, ": ", global.type);
  if (global.binding) Write(" binding ", global.binding->group, ' ', global.binding->binding);
  if (const std::optional<DescriptorPart>& part = global.part) {
    if (part->combined) Write(" combined");
    if (part->array_size != 0) Write(" element ", part->element, " of ", part->array_size);
    if (part->input_attachment) Write(" input_attachment ", *part->input_attachment);
  }
  if (global.aliased) Write(" aliased");
  if (global.coherent) Write(" coherent");
  if (global.zeroed) Write(" zeroed");
  if (global.large_table) Write(" large_table");
  if (global.alignment != 0) Write(" align ", global.alignment);
  if (RoleOf(module_, id)) WriteArgument(module_.interface.variables.at(id));
  const Space space = module_.types[global.type].space;
  if (space == Space::kInput || space == Space::kOutput) WriteVarying(global.varying);
  if (global.initializer) Write(" = ", global.initializer);
  Write('\n');
}

void Printer::WriteVarying(const Varying& varying) {
  Write(' ', Word(words::kRoles, varying.role));
  if (varying.role == OutputRole::kLocation) Write(' ', varying.location);
  if (varying.blend_source) Write(" blend_source ", *varying.blend_source);
  if (varying.interpolation != Interpolation::kPerspective)
    Write(' ', Word(words::kInterpolations, varying.interpolation));
  if (varying.sampling != Sampling::kCenter) Write(' ', Word(words::kSamplings, varying.sampling));
  if (varying.invariant) Write(" invariant");
}

void Printer::WriteEntryPoint(const EntryPoint& entry) {
  Write("entry ", Word(words::kStages, entry.stage), ' ', entry.function);
  if (module_.names[entry.name] != module_.names[module_[entry.function].name])
    Write(" as ", Sanitize(module_.names[entry.name]));
  if (entry.workgroup_size[0]) Write(" workgroup_size ", entry.workgroup_size);
  if (entry.subgroup_size) Write(" subgroup_size ", entry.subgroup_size);
  if (entry.is_kernel) Write(" kernel");
  if (entry.strict_floats) Write(" strict_floats");
  if (entry.early_tests) Write(" early_tests");
  if (entry.sample_positions) Write(" sample_positions");
  if (!entry.arguments.empty()) WriteArguments(entry);
  Write('\n');
}

void Printer::WriteArguments(const EntryPoint& entry) {
  // The parameters get the labels that they had in their function.
  function_ = &module_[entry.function];
  locals_ = {};
  for (const InstId parameter : function_->parameters) {
    locals_.Of(Value(parameter).bits(), module_.names[function_->name_of(parameter)]);
  }
  Write(" {");
  for (const Argument& argument : entry.arguments) {
    const bool exists = argument.value.inst() || is_written_.Get(argument.value.global());
    Write("\n  ", exists ? argument.value : Value());
    WriteArgument(argument);
  }
  for (const ArgumentBlock& block : entry.blocks) {
    Write("\n  ", block.type);
    WriteSlot(block.slot);
  }
  Write("\n}");
}

void Printer::WriteArgument(const Argument& argument) {
  if (argument.role) Write(" hidden ", Word(words::kHiddenRoles, *argument.role));
  if (argument.resource != 0) Write(" of ", argument.resource);
  if (argument.size != 0) Write(" size ", argument.size);
  WriteSlot(argument.slot);
}

void Printer::WriteSlot(const Slot& slot) {
  if (slot.kind == Slot::Kind::kNone) return;
  Write(" in ", Word(words::kSlots, slot.kind), ' ', slot.index);
  if (slot.set != 0) Write(" set ", slot.set);
  if (slot.offset != 0) Write(" at ", slot.offset);
}

void Printer::WriteFunction(FunctionId id) {
  function_ = &module_[id];
  locals_ = {};
  Write("func ", id, '(');
  for (const InstId parameter : function_->parameters) {
    if (parameter != function_->parameters[0]) Write(", ");
    Write(parameter, ": ", (*function_)[parameter].type);
  }
  Write(')');
  if (function_->result_type != kVoid) Write(" -> ", function_->result_type);
  if (function_->builtin) Write(" builtin ", module_.names[function_->builtin.opencl_name]);
  if (function_->intrinsic) Write(" intrinsic \"", module_.names[function_->intrinsic], '"');
  if (function_->never_inline) Write(" never_inline");
  WriteBlock(Function::body(), 0);
  Write('\n');
}

void Printer::WriteBlock(BlockId block, size_t depth) {
  Write(" {\n");
  for (const InstId inst : function_->Insts(block)) WriteInst(inst, depth + 1);
  Write(std::string(2 * depth, ' '), '}');
}

void Printer::WriteInst(InstId inst, size_t depth) {
  const Inst record = (*function_)[inst];
  Write(std::string(2 * depth, ' '));
  if (record.type != kVoid) Write(inst, ": ", record.type, " = ");
  Write(Info(record.op).name);
  for (size_t bit = 0; bit < words::kFlags.size(); ++bit) {
    if (Has(record.flags, static_cast<Flags>(1U << bit))) Write(' ', words::kFlags[bit]);
  }
  if (const uint32_t alignment = function_->alignment_of(inst)) Write(" align ", alignment);
  if (const uint32_t count = function_->unroll_count_of(inst)) Write(" by ", count);
  ValueList operands = function_->operands(inst);
  while (!operands.empty() && !operands.back()) operands.pop_back();
  if (!operands.empty()) Write(' ', operands);
  if (function_->first_block(inst)) WriteBlocksOf(inst, depth);
  Write('\n');
}

void Printer::WriteBlocksOf(InstId inst, size_t depth) {
  if (function_->op(inst) != Op::kSwitch) {
    WriteBlock(function_->first_block(inst), depth);
    const BlockId second = function_->second_block(inst);
    if (!second || !(*function_)[second].first) return;
    Write(function_->op(inst) == Op::kIf ? " else" : " continuing");
    return WriteBlock(second, depth);
  }
  Write(" {\n");
  for (const BlockId block : function_->blocks(inst)) {
    const ValueList labels = function_->labels(block);
    Write(std::string(2 * (depth + 1), ' '), "case ", labels);
    if ((*function_)[block].is_default) Write(labels.empty() ? "default" : ", default");
    WriteBlock(block, depth + 1);
    Write('\n');
  }
  Write(std::string(2 * depth, ' '), '}');
}

void Printer::WritePiece(TypeId id) {
  const Type type = module_.types[id];
  switch (type.kind) {
    case TypeKind::kVector:
      return Write("vec", type.count, '<', type.element, '>');
    case TypeKind::kMatrix:
      return Write("mat", type.count, 'x', module_.types[type.element].count, '<',
                   module_.types.ScalarOf(id), '>');
    case TypeKind::kAtomic:
      return Write("atomic<", type.is_float_atomic() ? kF32 : type.element, '>');
    case TypeKind::kSubgroupMatrix:
      return Write(Word(words::kSubgroupMatrices, type.use), '<', type.element, ", ", type.count,
                   ", ", type.rows(), '>');
    case TypeKind::kArray:
      if (type.is_runtime_array()) return Write("array<", type.element, '>');
      if (type.override_count) return Write("array<", type.element, ", ", type.override_count, '>');
      return Write("array<", type.element, ", ", type.count, '>');
    case TypeKind::kStruct:
      if (!std::exchange(mentioned_[id], true)) structs_.push_back(id);
      return Write('$',
                   struct_labels_.Of(id.index(), module_.names[module_.types.StructOf(id).name]));
    case TypeKind::kPointer:
      Write("ptr<", SpaceName(type.space), ", ", type.element);
      if (type.access != Access::kReadWrite) Write(", ", Word(words::kAccesses, type.access));
      return Write('>');
    case TypeKind::kTexture:
      return WriteTexture(type);
    case TypeKind::kSampler:
      return Write("sampler");
    case TypeKind::kComparisonSampler:
      return Write("comparison_sampler");
    default:
      return Write(Word(words::kScalars, (id == kAbstractInt ? kI64 : id).index()));
  }
}

void Printer::WriteTexture(const Type& type) {
  const Texture texture = type.texture;
  Write("texture<", Word(words::kTextureClasses, texture.kind), ", ",
        Word(words::kDimensions, texture.dimension), ", ", type.element);
  if (texture.arrayed) Write(", arrayed");
  if (texture.multisampled) Write(", multisampled");
  if (texture.access != Access::kRead) Write(", ", Word(words::kAccesses, texture.access));
  if (texture.format != kUnknownFormat) Write(", ", TexelFormats()[texture.format].name);
  Write('>');
}

void Printer::WritePiece(Values values) {
  std::string_view separator;
  for (const Value value : values) Write(std::exchange(separator, ", "), value);
}

void Printer::WritePiece(Value value) {
  if (value.inst()) {
    Write('%', locals_.Of(value.bits(), module_.names[function_->name_of(value.inst())]));
  } else if (value.constant()) {
    WriteConstant(value.constant());
  } else if (value) {
    const Name name =
        value.global() ? module_[value.global()].name : module_[value.function()].name;
    Write('@', symbols_.Of(value.bits(), module_.names[name]));
  } else {
    Write('_');
  }
}

void Printer::WriteOverrideName(uint64_t index) {
  // A Value has 32 bits, so this key cannot collide with the key of a global or a function.
  Write('@', symbols_.Of((index + 1) << 32, module_.names[module_.overrides[index].name]));
}

void Printer::WriteConstant(ConstantId id) {
  const Constant constant = module_.constants[id];
  const Type type = module_.types[constant.type];
  if (constant.kind == ConstantKind::kOverride) return WriteOverrideName(constant.bits);
  const ValueList operands = module_.constants.Operands(id);
  if (constant.kind == ConstantKind::kExpression) {
    return Write(Info(constant.op).name, '<', constant.type, ">(", operands, ')');
  }
  if (!type.is_scalar()) {
    Write(constant.type, '(', operands);
    if (constant.kind == ConstantKind::kUnion || constant.kind == ConstantKind::kAddress) {
      Write(" at ", static_cast<int64_t>(constant.bits), "i64");
    }
    return Write(')');
  }
  const std::string_view suffix = Word(words::kSuffixes, constant.type.index());
  if (type.of_bools()) return Write(constant.bits != 0 ? "true" : "false");
  if (type.of_signed()) return Write(SignExtend(constant.bits, type.bits), suffix);
  if (type.of_unsigned()) return Write(constant.bits, suffix);
  const double real = DecodeFloat(constant.bits, type.bits);
  if (std::isfinite(real)) return Write(FormatFloat(real, type.bits), suffix);
  Write(constant.type, '(', constant.bits, ')');
}

template <typename Piece>
std::string PrintPiece(const Module& module, Piece piece) {
  Printer printer(module);
  printer.Write(piece);
  return printer.Take();
}

}  // namespace

std::string Print(const Module& module) {
  Printer printer(module);
  printer.WriteModule();
  return printer.Take();
}

std::string Print(const Module& module, FunctionId function) {
  Printer printer(module);
  printer.WriteFunction(function);
  return printer.Take();
}

std::string PrintType(const Module& module, TypeId type) { return PrintPiece(module, type); }

std::string TypeInName(const Module& module, TypeId type) {
  std::string sizes;
  for (; !module.types[type].is_scalar(); type = module.types[type].element) {
    Append(sizes, 'x', module.types[type].count);
  }
  return PrintType(module, type) + sizes;
}

std::string PrintConstant(const Module& module, Value constant) {
  return PrintPiece(module, constant);
}

}  // namespace refract::ir
