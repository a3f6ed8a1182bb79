#include <algorithm>
#include <utility>
#include <vector>

#include "base/concat.h"
#include "base/numbers.h"
#include "ir/analysis.h"
#include "ir/constant_memory.h"
#include "ir/initial_bytes.h"
#include "ir/rewrite.h"
#include "passes/program_variables.h"

namespace refract::passes {
namespace {

using ir::Builder;
using ir::GlobalId;
using ir::Op;
using ir::Space;
using ir::TypeId;
using ir::Value;

constexpr uint32_t kPointerSize = 8;

bool HoldsConstantPointer(const ir::Types& types, TypeId id) {
  const ir::Type type = types[id];
  if (type.is_array()) return HoldsConstantPointer(types, type.element);
  if (!type.is_struct()) return type.is_pointer() && type.space == Space::kConstant;
  return std::ranges::any_of(types.StructOf(id).members, [&](const ir::Member& member) {
    return HoldsConstantPointer(types, member.type);
  });
}

class Gatherer {
 public:
  Gatherer(ir::Module& module, std::vector<GlobalId> variables)
      : module_(module), variables_(std::move(variables)) {}

  void Run();

 private:
  void RefuseAddressesThatCannotLast();
  void DeclareBuffer();
  void EncodeInitializers();
  bool Mentions(Value value);
  Value Compute(Builder& builder, Value constant);
  ir::FunctionId AddSetUp();
  void CallSetUp(ir::EntryPoint& kernel, ir::FunctionId set_up);

  ir::Module& module_;
  std::vector<GlobalId> variables_;
  IdMap<GlobalId, std::optional<uint32_t>> members_;
  IdMap<ir::ConstantId, std::optional<bool>> mentions_;
  GlobalId buffer_;
};

void Gatherer::Run() {
  DeclareBuffer();
  RefuseAddressesThatCannotLast();
  EncodeInitializers();
  for (const ir::FunctionId id : module_.functions) {
    ir::Function& function = module_[id];
    Builder builder(module_, function);
    for (const ir::InstId inst : function.AllInsts()) {
      for (uint32_t i = 0; i < function[inst].operand_count; ++i) {
        if (!Mentions(function.operand(inst, i))) continue;
        builder.MoveBefore(inst);
        function.SetOperand(inst, i, Compute(builder, function.operand(inst, i)));
      }
    }
  }
  std::erase_if(module_.globals, [&](GlobalId id) { return Mentions(id); });

  const ir::FunctionId set_up = AddSetUp();
  ir::CallGraph graph(module_);
  uint32_t users = 0;
  for (ir::EntryPoint& kernel : module_.entry_points) {
    if (std::ranges::count(graph.From(kernel.function).globals, buffer_) == 0) continue;
    if (set_up) CallSetUp(kernel, set_up);
    ++users;
  }
  module_.host_data.program_data_is_shared = users > 1;
}

// Constants belong to a kernel's code, and variables to a buffer, so neither can keep an address of
// the other.
void Gatherer::RefuseAddressesThatCannotLast() {
  for (const GlobalId id : module_.globals) {
    const ir::Global& global = module_[id];
    const std::string_view name = module_.names[global.name];
    if (!Mentions(id) && Mentions(global.initializer)) {
      Refuse(global.span, Concat("the constant '", name,
                                 "' holds the address of a variable that can change, which is not "
                                 "supported; put it in the global address space"));
    }
    if (Mentions(id) && HoldsConstantPointer(module_.types, module_.types.Pointee(global.type))) {
      Refuse(global.span,
             Concat("'", name,
                    "' can change and holds a pointer to constant memory, which is not "
                    "supported; put it in the constant address space, or hold an index"));
    }
  }
}

// Variables that start as zeros come last, where they need no bytes in the reflection.
void Gatherer::DeclareBuffer() {
  std::ranges::sort(variables_, {}, [&](GlobalId id) {
    return std::pair(module_.IsZero(module_[id].initializer), id.index());
  });
  ir::Types& types = module_.types;
  std::vector<ir::Member> members;
  uint64_t size = 0;
  uint64_t widest = 4;
  for (const GlobalId id : variables_) {
    const ir::Global& variable = module_[id];
    const TypeId type = types.Pointee(variable.type);
    const uint64_t alignment = std::max(types[type].alignment, variable.alignment);
    const uint64_t offset = RoundUp(size, alignment);
    widest = std::max(widest, alignment);
    size = offset + types.Stride(type);
    if (size > INT32_MAX) Refuse(variable.span, "program-scope variables must fit in 2 GiB");
    members_[id] = static_cast<uint32_t>(members.size());
    members.push_back({variable.name, type, static_cast<uint32_t>(offset)});
  }
  const TypeId type = types.DeclareStruct(module_.names.Intern("ProgramData"));
  types.DefineStruct(type, std::move(members), RoundUp(size, widest), widest);
  buffer_ = module_.AddGlobal({.name = module_.names.Intern("program_data"),
                               .span = module_[variables_.front()].span,
                               .type = types.Pointer(Space::kStorage, type),
                               .role = HiddenArgument::Kind::kProgramData});
}

void Gatherer::EncodeInitializers() {
  const ir::Struct& layout = module_.types.StructOf(module_.types.Pointee(module_[buffer_].type));
  std::vector<uint8_t>& bytes = module_.host_data.program_data;
  for (size_t index = 0; index < variables_.size(); ++index) {
    const Value initializer = module_[variables_[index]].initializer;
    if (module_.IsZero(initializer)) break;
    const ir::Member& member = layout.members[index];
    const size_t end = member.offset + EncodedSize(module_, initializer);
    ir::LimitInitialBytes(end, module_[variables_[index]].span);
    bytes.resize(end);
    EncodeConstant(module_, initializer, std::span(bytes).subspan(member.offset));
  }
  while (!bytes.empty() && bytes.back() == 0) bytes.pop_back();
}

// Whether the value is, or is a constant that holds, the address of one of the variables.
bool Gatherer::Mentions(Value value) {
  if (value.global()) return members_.Get(value.global()).has_value();
  const ir::ConstantId constant = value.constant();
  if (!constant) return false;
  if (!mentions_.Get(constant)) {
    const bool found = std::ranges::any_of(module_.constants.Operands(constant),
                                           [&](Value part) { return Mentions(part); });
    mentions_[constant] = found;
  }
  return *mentions_[constant];
}

// Builds a constant address, or an array or struct of them, at run time, when the buffer's is
// known.
Value Gatherer::Compute(Builder& builder, Value constant) {
  if (const ir::Type whole = builder.TypeInfo(constant); whole.is_composite()) {
    ir::ValueList parts;
    for (uint32_t index = 0; index < whole.count; ++index) {
      const Value part = module_.Element(constant, index);
      parts.push_back(Mentions(part) ? Compute(builder, part) : part);
    }
    return builder.Construct(module_.TypeOf(constant), parts);
  }
  const auto [variable, offset] = AddressIn(module_, constant).value();
  const auto cast = [&](TypeId type, Value pointer) {
    return builder.TypeOf(pointer) == type ? pointer
                                           : builder.Emit(Op::kPointerCast, type, {pointer});
  };
  Value pointer = builder.AccessElement(buffer_, *members_[variable]);
  if (offset != 0) {
    const Value bytes = cast(module_.types.Pointer(Space::kStorage, ir::kU8), pointer);
    pointer = builder.Emit(Op::kOffset, {bytes, module_.Integer(ir::kI32, offset)});
  }
  return cast(module_.TypeOf(constant), pointer);
}

// None if no initializer holds an address.
ir::FunctionId Gatherer::AddSetUp() {
  const auto holds_address = [&](GlobalId id) { return Mentions(module_[id].initializer); };
  if (std::ranges::none_of(variables_, holds_address)) return {};

  const ir::FunctionId id = module_.AddFunction("set_up_program_data");
  module_[id].span = module_[buffer_].span;
  Builder builder(module_, module_[id]);
  for (const GlobalId variable : variables_) {
    builder.SetSpan(module_[variable].span);
    ForEachAddress(
        module_, module_[variable].initializer, [&](Value address, ir::ConstantPath path) {
          Value place = Compute(builder, variable);
          ir::Flags flags = ir::Flags::kNone;
          for (const uint32_t index : path) {
            const TypeId whole = builder.TypeInfo(place).element;
            const bool is_packed = module_.types[whole].alignment < kPointerSize ||
                                   module_.types.OffsetOf(whole, index) % kPointerSize != 0;
            if (is_packed) flags = ir::Flags::kUnaligned;
            place = builder.AccessElement(place, index);
          }
          builder.Emit(Op::kStore, {place, Compute(builder, address)}, flags);
        });
  }
  return id;
}

void Gatherer::CallSetUp(ir::EntryPoint& kernel, ir::FunctionId set_up) {
  ir::Function& function = module_[kernel.function];
  const Value is_set_up = function.AddParameter(ir::kU32, module_.names.Intern("program_setup"));
  kernel.hidden_parameters.push_back({.kind = HiddenArgument::Kind::kProgramSetup});
  Builder builder(module_, function);
  builder.MoveToStart(ir::Function::body());
  builder.SetSpan(function.span);
  builder.IfThen(builder.Emit(Op::kNe, {is_set_up, builder.U32(0)}), [&] {
    builder.Call(set_up);
    builder.Emit(Op::kReturn);
  });
}

}  // namespace

void GatherProgramVariables(ir::Module& module) {
  std::vector<GlobalId> variables = ProgramVariables(module);
  if (!variables.empty()) Gatherer(module, std::move(variables)).Run();
}

}  // namespace refract::passes
