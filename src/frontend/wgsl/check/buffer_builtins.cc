#include "frontend/wgsl/check/buffer_builtins.h"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "frontend/wgsl/buffer_views.h"
#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/overloads.h"
#include "frontend/wgsl/check/type_specifiers.h"

namespace refract::wgsl {
namespace {

// Checks for a pointer to a buffer, then that many integers.
void CheckArguments(Context& context, const Call& call, size_t integers,
                    std::string_view candidate) {
  bool fits = call.arguments.size() == integers + 1;
  const ir::Type pointer = context.types[fits ? call.arguments[0].type : ir::kVoid];
  fits = pointer.is_pointer() && IsBuffer(context.types[pointer.element]);
  for (size_t i = 1; fits && i <= integers; ++i) fits = IsIntegerScalar(call.arguments[i].type);
  if (!fits) FailOverload(context, call, {std::string(candidate)});
}

// Makes an offset or a size a u32. Returns its value if that is known.
std::optional<int64_t> CheckByteCount(Context& context, Operand& operand) {
  const std::optional<int64_t> bytes = context.module.IntegerOf(operand.value);
  if (bytes.value_or(0) < 0) context.Fail(operand.span, "an offset or a size cannot be negative");
  operand = Cast(context, operand, ir::kU32);
  return bytes;
}

TypeId CheckViewedType(Context& context, const Call& call) {
  if (call.template_arguments.count != 1) {
    context.Fail(call.span, "'", call.name, "' needs a type, as in '", call.name, "<array<u32>>'");
  }
  const ExpressionId specifier = context.ast[call.template_arguments][0];
  const TypeId type = CheckType(context, specifier);
  const Traits traits = context.rules[type];
  if (!traits.host_shareable || traits.has_atomic) {
    context.Fail(context.ast[specifier].span, "a buffer cannot be viewed as ", context.Quote(type));
  }
  return type;
}

// Where a type's runtime-sized array begins, and its stride.
struct Tail {
  uint32_t offset, stride;
};

Tail TailOf(const ir::Types& types, TypeId type) {
  if (!types[type].is_struct()) return {0, types.Stride(types[type].element)};
  const ir::Member& last = types.StructOf(type).members.back();
  return {last.offset, types.Stride(types[last.type].element)};
}

int64_t SmallestSize(Context& context, TypeId type) {
  if (!context.rules[type].runtime_sized) return context.types[type].size;
  const Tail tail = TailOf(context.types, type);
  return int64_t{tail.offset} + tail.stride;
}

// `size` is the least that the view takes up.
Operand MakeView(Context& context, const Call& call, TypeId type, int64_t size) {
  const int64_t offset = CheckByteCount(context, call.arguments[1]).value_or(0);
  if (const uint32_t alignment = context.types[type].alignment; offset % alignment != 0) {
    context.Fail(call.arguments[1].span, "the offset must be a multiple of ", alignment,
                 ", the alignment of ", context.Quote(type));
  }
  RequireBufferSize(context, call.arguments[0], offset + size, call.span);
  ir::ValueList operands;
  for (const Operand& argument : call.arguments) operands.push_back(argument.value);
  const TypeId pointer = context.types.WithPointee(call.arguments[0].type, type);
  return {pointer, context.Emit(kViewOp, pointer, operands, call.span), call.span,
          call.arguments[0].root};
}

}  // namespace

Operand CheckBufferView(Context& context, const Call& call) {
  CheckArguments(context, call, 1,
                 "bufferView<T>(ptr<AS, buffer, AM>, offset: i32 or u32) -> ptr<AS, T, AM>");
  const TypeId type = CheckViewedType(context, call);
  return MakeView(context, call, type, SmallestSize(context, type));
}

Operand CheckBufferArrayView(Context& context, const Call& call) {
  CheckArguments(context, call, 2,
                 "bufferArrayView<T>(ptr<AS, buffer, AM>, offset: i32 or "
                 "u32, size: i32 or u32) -> ptr<AS, T, AM>");
  const TypeId type = CheckViewedType(context, call);
  if (!context.rules[type].runtime_sized) {
    context.Fail(call.span, context.Quote(type), " has no runtime-sized array; use 'bufferView'");
  }
  const int64_t smallest = SmallestSize(context, type);
  const int64_t size = CheckByteCount(context, call.arguments[2]).value_or(smallest);
  const Tail tail = TailOf(context.types, type);
  if (size < smallest || (size - tail.offset) % tail.stride != 0) {
    context.Fail(call.arguments[2].span, "the size of a view of ", context.Quote(type), " must be ",
                 smallest, " plus a multiple of ", tail.stride);
  }
  return MakeView(context, call, type, size);
}

Operand CheckBufferLength(Context& context, const Call& call) {
  CheckArguments(context, call, 0, "bufferLength(ptr<AS, buffer, AM>) -> u32");
  return Apply(context, ir::Op::kArrayLength, ir::kU32, call.arguments, call.span);
}

void RequireBufferSize(Context& context, const Operand& pointer, int64_t bytes, Span span) {
  const ir::Type buffer = context.types[context.types.Pointee(pointer.type)];
  if (!buffer.is_runtime_array() && !buffer.override_count && bytes > buffer.count) {
    context.Fail(span, "a view of this buffer needs ", bytes, " bytes, but it has ", buffer.count);
  }
  int64_t& viewed_bytes = context.variables[pointer.root].viewed_bytes;
  viewed_bytes = std::max(viewed_bytes, bytes);
}

bool NarrowsBuffer(const Context& context, TypeId argument, TypeId parameter) {
  const ir::Type pointer = context.types[argument];
  if (!pointer.is_pointer() || !context.types[parameter].is_pointer() ||
      context.types.WithPointee(parameter, pointer.element) != argument) {
    return false;
  }
  const ir::Type from = context.types[pointer.element];
  const ir::Type to = context.types[context.types.Pointee(parameter)];
  return IsBuffer(from) && IsBuffer(to) &&
         (to.is_runtime_array() ||
          (!from.override_count && !to.override_count && to.count < from.count));
}

}  // namespace refract::wgsl
