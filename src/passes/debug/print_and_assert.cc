#include "passes/debug/print_and_assert.h"

#include "base/budget.h"
#include "base/concat.h"
#include "base/limits.h"
#include "passes/debug/helpers.h"
#include "passes/debug/value_text.h"

namespace refract::passes::debug {
namespace {

using enum ir::Op;

const ir::Function& CalleeOf(const Builder& builder, InstId call) {
  return builder.module()[builder.function().operand(call, 0).function()];
}

std::string LabelOf(const Builder& builder, InstId call, uint32_t index) {
  const ir::Function& callee = CalleeOf(builder, call);
  return EscapeForPrintf(builder.module().names[callee.name_of(callee.parameters[index])]);
}

}  // namespace

void PrintAndAssert::Replace(Builder& builder, InstId call) {
  if (builder.module().names[CalleeOf(builder, call).intrinsic] == "print") {
    Print(builder, call);
  } else {
    Assert(builder, call);
  }
  builder.function().Remove(call);
}

std::string PrintAndAssert::ShowArguments(Builder& builder, InstId call, uint32_t first,
                                          uint32_t limit, ValueList& words) {
  std::string format;
  uint32_t total = 0;
  for (uint32_t index = first; index + 1 < builder.function()[call].operand_count; ++index) {
    const Value value = builder.function().operand(call, index + 1);
    total += CountWords(builder.types(), builder.TypeOf(value), limit);
    RequireWithin(total, limit, "this call shows more numbers", builder.span());
    Append(format, index == first ? ": " : ", ", LabelOf(builder, call, index), " = ");
    format += ShowValue(builder, value, words);
  }
  return format;
}

void PrintAndAssert::Print(Builder& builder, InstId call) {
  const Value invocation = buffer_.Invocation(builder);
  const auto print = [&] {
    // Only the file's own name is shown, so that a test can expect the line from any folder.
    std::string format;
    if (const Location place = buffer_.Locate(builder.span()); place.file != nullptr) {
      const std::string& path = place.file->name;
      format =
          Concat(EscapeForPrintf(path.substr(path.find_last_of("/\\") + 1)), ':', place.line, ' ');
    }
    ValueList words;
    format += ShowValue(builder, invocation, words);
    format += ShowArguments(builder, call, 0, wgsl_limits::kMaxPrintedNumbers, words);
    const Value start = Reserve(builder, builder.U32(buffer_.AddFormat(format + '\n')),
                                builder.U32(static_cast<uint32_t>(words.size()) + 1));
    builder.IfThen(builder.Emit(kNe, {start, builder.U32(0)}), [&] {
      for (uint32_t index = 0; index < words.size(); ++index) {
        buffer_.Write(builder, builder.Emit(kAdd, {start, builder.U32(index + 1)}), words[index]);
      }
    });
  };
  if (!options_.print_at) return print();
  const auto [x, y, z] = *options_.print_at;
  const Value chosen = builder.Construct(builder.TypeOf(invocation),
                                         {builder.U32(x), builder.U32(y), builder.U32(z)});
  builder.IfThen(builder.Emit(kAll, {builder.Emit(kEq, {invocation, chosen})}), print);
}

// Reserves a record as OpenCL C's printf does. Returns its first word, or 0 if it does not fit.
Value PrintAndAssert::Reserve(Builder& builder, Value format, Value size) {
  const auto body = [&](Builder& b, Values x) {
    const Value zero = b.U32(0);
    const Value used = b.U32(kPrintfUsedWord);
    const Value capacity = b.Named("capacity", buffer_.Read(b, kPrintfCapacityWord));
    // Once the buffer has overflowed we stop counting, so that the count cannot wrap.
    ReturnIf(b, b.Emit(kGt, {buffer_.Atomic(b, kAtomicLoad, used), capacity}), {zero});
    const Value start = b.Named("start", buffer_.Atomic(b, kAtomicAdd, used, {x[1]}));
    ReturnIf(b, b.Emit(kGe, {start, capacity}), {zero});
    const Value fits = b.Named("fits", b.Emit(kLe, {b.Emit(kAdd, {start, x[1]}), capacity}));
    const Value first = b.Emit(kAdd, {start, b.U32(kPrintfHeaderWords)});
    buffer_.Write(b, first, b.Emit(kSelect, {fits, x[0], b.U32(kPrintfEnd)}));
    b.Emit(kReturn, {b.Emit(kSelect, {fits, first, zero})});
  };
  return builder.Call(DefineOnce(reserve_, builder.module(), "start_record", ir::kU32,
                                 {{"format", ir::kU32}, {"size", ir::kU32}}, body),
                      {format, size});
}

void PrintAndAssert::Assert(Builder& builder, InstId call) {
  builder.IfThen(builder.Emit(kNot, {builder.function().operand(call, 1)}), [&] {
    Fault fault;
    const std::string values =
        ShowArguments(builder, call, 1, wgsl_limits::kMaxAssertedNumbers, fault.words);
    fault.message = buffer_.AddMessage(builder.span(), "the assertion failed" + values);
    faults_.Record(builder, fault);
  });
}

static_assert(wgsl_limits::kMaxAssertedNumbers <= fault_layout::kMostValues);

}  // namespace refract::passes::debug
