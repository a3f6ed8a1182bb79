#include "frontend/wgsl/check/buffer_builtins.h"

#include <algorithm>
#include <cstdint>
#include <string>

#include "frontend/wgsl/buffer_views.h"
#include "frontend/wgsl/check/byte_arithmetic.h"
#include "frontend/wgsl/check/evaluation.h"
#include "frontend/wgsl/check/overloads.h"
#include "frontend/wgsl/check/type_specifiers.h"

namespace refract::wgsl {
namespace {

// Checks that the arguments are a pointer to a buffer, followed by `integers` integers.
void CheckArguments(Context& context, const Call& call, size_t integers,
                    std::string_view candidate) {
  bool fits = call.arguments.size() == integers + 1;
  const ir::Type pointer = context.types[fits ? call.arguments[0].type : ir::kVoid];
  fits = pointer.is_pointer() && IsBuffer(context.types[pointer.element]);
  for (size_t i = 1; fits && i <= integers; ++i) fits = IsIntegerScalar(call.arguments[i].type);
  if (!fits) FailOverload(context, call, {std::string(candidate)});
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

// `size` is the number of bytes that the view covers.
Operand MakeView(Context& context, const Call& call, TypeId type, Value size) {
  const ir::Module& module = context.module;
  const ByteArithmetic bytes(context, call.arguments[1].span);
  const Value offset = CheckByteCount(context, call.arguments[1], /*least=*/0);
  const uint32_t alignment = context.types[type].alignment;
  const Value excess = bytes(Op::kRem, offset, bytes.Number(alignment));
  bytes.Require(Op::kEq, excess, bytes.Number(0),
                Concat("the offset must be a multiple of ", alignment, ", the alignment of ",
                       context.Quote(type)));
  const Value end = bytes(Op::kAdd, offset, size);
  RequireBufferSize(context, call.arguments[0],
                    {.known = module.IntegerOf(offset).value_or(0) +
                              module.IntegerOf(size).value_or(SmallestSize(context, type)),
                     .overridden = module.IsSymbolic(end) ? end : Value()},
                    call.span);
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
  return MakeView(context, call, type,
                  context.module.Integer(ir::kI64, SmallestSize(context, type)));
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
  const ByteArithmetic bytes(context, call.arguments[2].span);
  const Value size = CheckByteCount(context, call.arguments[2], smallest);
  const uint32_t stride = TailOf(context.types, type).stride;
  const Value extra = bytes(Op::kSub, size, bytes.Number(smallest));
  const Value excess = bytes(Op::kRem, extra, bytes.Number(stride));
  const std::string rule = Concat("the size of a view of ", context.Quote(type), " must be ");
  bytes.Require(Op::kGe, extra, bytes.Number(0), Concat(rule, "at least ", smallest));
  bytes.Require(Op::kEq, excess, bytes.Number(0),
                Concat(rule, smallest, " plus a multiple of ", stride));
  return MakeView(context, call, type, size);
}

Operand CheckBufferLength(Context& context, const Call& call) {
  CheckArguments(context, call, 0, "bufferLength(ptr<AS, buffer, AM>) -> u32");
  return Apply(context, Op::kArrayLength, ir::kU32, call.arguments, call.span);
}

void RequireBufferSize(Context& context, const Operand& pointer, ViewedBytes needed, Span span) {
  const ByteArithmetic bytes(context, span);
  const ir::Type buffer = context.types[context.types.Pointee(pointer.type)];
  if (!buffer.is_runtime_array()) {
    if (!buffer.override_count && needed.known > buffer.count) {
      context.Fail(span, "a view of this buffer needs ", needed.known, " bytes, but it has ",
                   buffer.count);
    }
    const Value size =
        buffer.override_count ? bytes.Widen(buffer.override_count) : bytes.Number(buffer.count);
    const Value known = bytes.Number(needed.known);
    bytes.Require(Op::kLe, needed.overridden ? bytes(Op::kMax, known, needed.overridden) : known,
                  size, "with these overrides, a view of this buffer runs past its end");
  }
  ViewedBytes& viewed = context.variables[pointer.root].viewed_bytes;
  viewed.known = std::max(viewed.known, needed.known);
  if (!needed.overridden) return;
  viewed.overridden =
      viewed.overridden ? bytes(Op::kMax, viewed.overridden, needed.overridden) : needed.overridden;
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
