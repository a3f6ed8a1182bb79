#include <algorithm>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "base/concat.h"
#include "base/numbers.h"
#include "ir/analysis.h"
#include "ir/constant_memory.h"
#include "ir/initial_bytes.h"
#include "ir/type_parts.h"
#include "passes/common/moved_globals.h"
#include "passes/kernel/program_variables.h"

namespace refract::passes {
namespace {

using ir::Role;

constexpr uint32_t kPointerSize = 8;

// Whether a variable needs more alignment than a buffer has. Such a variable gets spare room, and
// the kernel finds the first aligned address in that room at run time.
bool IsOverAligned(const ir::Global& variable) { return variable.alignment > kBufferAlignment; }

class Gatherer {
 public:
  Gatherer(ir::Module& module, std::vector<GlobalId> variables)
      : module_(module),
        variables_(std::move(variables)),
        moved_(module, variables_,
               [this](Builder& builder, GlobalId id) { return Locate(builder, id); }) {}

  void Run();

 private:
  void RefuseAddressesThatCannotLast();
  void DeclareBuffer();
  void EncodeInitializers();
  bool StartsAsZeros(GlobalId id) const;
  Value Locate(Builder& builder, GlobalId id);
  ir::FunctionId AddSetUp();
  void CallSetUp(ir::EntryPoint& kernel, ir::FunctionId set_up);

  ir::Module& module_;
  std::vector<GlobalId> variables_;
  MovedGlobals moved_;
  IdMap<GlobalId, uint32_t> members_;
  GlobalId buffer_;
};

void Gatherer::Run() {
  DeclareBuffer();
  RefuseAddressesThatCannotLast();
  EncodeInitializers();
  moved_.ReplaceUses();

  const ir::FunctionId set_up = AddSetUp();
  if (!set_up) return;
  ir::CallGraph graph(module_);
  for (ir::EntryPoint& kernel : module_.entry_points) {
    if (std::ranges::count(graph.From(kernel.function).globals, buffer_) != 0) {
      CallSetUp(kernel, set_up);
    }
  }
}

// Constants are part of one kernel's code, while variables are in a buffer that outlives it. So a
// constant cannot hold a variable's address, and a variable cannot hold a constant's.
void Gatherer::RefuseAddressesThatCannotLast() {
  auto holds_constant_pointer = ir::HasPointerInto(module_.types, Space::kConstant);
  for (const GlobalId id : module_.globals) {
    const ir::Global& global = module_[id];
    const std::string_view name = module_.names[global.name];
    if (!moved_.Mentions(id) && moved_.Mentions(global.initializer)) {
      Refuse(global.span, Concat("the constant '", name,
                                 "' holds the address of a variable that can change, which is not "
                                 "supported; put it in the global address space"));
    }
    if (moved_.Mentions(id) && holds_constant_pointer(module_.types.Pointee(global.type))) {
      Refuse(global.span,
             Concat("'", name,
                    "' can change and holds a pointer to constant memory, which is not "
                    "supported; put it in the constant address space, or hold an index"));
    }
  }
}

// Variables that start as zeros come last, because the reflection omits trailing zeros.
void Gatherer::DeclareBuffer() {
  std::ranges::sort(variables_, {},
                    [&](GlobalId id) { return std::pair(StartsAsZeros(id), id.index()); });
  ir::Types& types = module_.types;
  std::vector<ir::Member> members;
  uint64_t size = 0;
  uint64_t widest = 4;
  for (const GlobalId id : variables_) {
    const ir::Global& variable = module_[id];
    TypeId type = types.Pointee(variable.type);
    uint64_t alignment = std::max(types[type].alignment, variable.alignment);
    if (IsOverAligned(variable)) {
      const uint64_t room = std::min<uint64_t>(types.Stride(type) + alignment, UINT32_MAX);
      type = types.Array(ir::kU8, static_cast<uint32_t>(room));
      alignment = kBufferAlignment;
    }
    const uint64_t offset = RoundUp(size, alignment);
    widest = std::max(widest, alignment);
    size = offset + types.Stride(type);
    if (size > limits::kMaxProgramDataBytes)
      Refuse(
          DiagnosticCode::kLimit, variable.span,
          Concat("program-scope variables must fit in ", SizePast(limits::kMaxProgramDataBytes)));
    members_[id] = static_cast<uint32_t>(members.size());
    members.push_back({variable.name, type, static_cast<uint32_t>(offset)});
  }
  const TypeId type = types.DeclareStruct(module_.names.InternOwn("ProgramData"));
  types.DefineStruct(type, std::move(members), RoundUp(size, widest), widest);
  const ir::Global buffer = {.name = module_.names.InternOwn("program_data"),
                             .span = module_[variables_.front()].span,
                             .type = types.Pointer(Space::kStorage, type)};
  buffer_ =
      AddHiddenVariable(module_, buffer, {.role = Role::kProgramData, .size = types[type].size});
}

void Gatherer::EncodeInitializers() {
  const ir::Struct& layout = module_.types.StructOf(module_.types.Pointee(module_[buffer_].type));
  std::vector<uint8_t>& bytes = module_.interface.program_data;
  for (size_t index = 0; index < variables_.size(); ++index) {
    const Value initializer = module_[variables_[index]].initializer;
    if (StartsAsZeros(variables_[index])) break;
    const ir::Member& member = layout.members[index];
    const size_t end = member.offset + EncodedSize(module_, initializer);
    ir::LimitInitialBytes(end, module_[variables_[index]].span);
    bytes.resize(end);
    EncodeConstant(module_, initializer, std::span(bytes).subspan(member.offset));
  }
  while (!bytes.empty() && bytes.back() == 0) bytes.pop_back();
}

// Whether the host leaves the variable's bytes as zeros.
bool Gatherer::StartsAsZeros(GlobalId id) const {
  return module_.IsZero(module_[id].initializer) || IsOverAligned(module_[id]);
}

Value Gatherer::Locate(Builder& builder, GlobalId id) {
  const Value member = builder.AccessElement(buffer_, members_[id]);
  if (!IsOverAligned(module_[id])) return member;
  return AlignUp(builder, builder.AccessElement(member, 0), module_[id].alignment);
}

// Adds a function that stores the initial values that the host cannot write. Returns no id if there
// are none.
ir::FunctionId Gatherer::AddSetUp() {
  const auto is_left_out = [&](GlobalId id) {
    return IsOverAligned(module_[id]) && !module_.IsZero(module_[id].initializer);
  };
  const auto needs_code = [&](GlobalId id) {
    return is_left_out(id) || moved_.Mentions(module_[id].initializer);
  };
  if (std::ranges::none_of(variables_, needs_code)) return {};

  const ir::FunctionId id = module_.AddFunction("set_up_program_data");
  module_[id].span = module_[buffer_].span;
  Builder builder(module_, module_[id]);
  for (const GlobalId variable : variables_) {
    builder.SetSpan(module_[variable].span);
    if (is_left_out(variable)) {
      const Value value = moved_.Compute(builder, module_[variable].initializer);
      builder.Store(moved_.Compute(builder, variable), value);
      continue;
    }
    ForEachAddress(
        module_, module_[variable].initializer, [&](Value address, ir::ConstantPath path) {
          Value place = moved_.Compute(builder, variable);
          ir::Flags flags = ir::Flags::kNone;
          for (const uint32_t index : path) {
            const TypeId whole = builder.TypeInfo(place).element;
            const bool is_packed = module_.types[whole].alignment < kPointerSize ||
                                   module_.types.OffsetOf(whole, index) % kPointerSize != 0;
            if (is_packed) flags = ir::Flags::kUnaligned;
            place = builder.AccessElement(place, index);
          }
          builder.Emit(Op::kStore, {place, moved_.Compute(builder, address)}, flags);
        });
  }
  return id;
}

void Gatherer::CallSetUp(ir::EntryPoint& kernel, ir::FunctionId set_up) {
  ir::Function& function = module_[kernel.function];
  const Value is_set_up = function.AddParameter(ir::kU32, module_.names.InternOwn("program_setup"));
  AddHiddenArgument(kernel, {.value = is_set_up, .role = Role::kProgramSetup});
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
