#include "frontend/wgsl/buffer_views.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/budget.h"
#include "base/concat.h"
#include "frontend/wgsl/buffer_words.h"
#include "ir/queries.h"
#include "ir/specializer.h"
#include "ir/subgroup_matrix.h"

namespace refract::wgsl {
namespace {

// A pointer into a buffer. The offsets are in bytes.
struct View {
  GlobalId buffer;
  Value begin, end;
};

// The buffer that each of a function's parameters points into, if any.
using Buffers = std::vector<GlobalId>;

class ViewLowering {
 public:
  ViewLowering(ir::Module& module, TypeId word, const Safety& safety)
      : module_(module),
        types_(module.types),
        word_(word),
        flags_(safety.check_bounds ? ir::Flags::kChecked : ir::Flags::kNone),
        specializer_(module) {}

  void Run() {
    for (const GlobalId id : module_.globals) Retype(id);
    // Callers go first, so that a function is copied before it is rewritten.
    const std::vector<FunctionId> originals = module_.functions;
    for (auto id = originals.rbegin(); id != originals.rend(); ++id) {
      if (!TakesBuffer(*id)) specializer_.Keep(*id);
      specializer_.Run(
          [&](const auto& instance) { Rewrite(module_[instance.id], instance.signature); });
    }
    std::erase_if(module_.functions, [&](FunctionId id) { return TakesBuffer(id); });
  }

 private:
  bool PointsToBuffer(TypeId type) const {
    return types_[type].is_pointer() && IsBuffer(types_[types_.Pointee(type)]);
  }

  bool TakesBuffer(FunctionId id) const {
    const ir::Function& function = module_[id];
    return std::any_of(function.parameters.begin(), function.parameters.end(),
                       [&](InstId parameter) { return PointsToBuffer(function[parameter].type); });
  }

  void Retype(GlobalId id) {
    ir::Global& global = module_[id];
    if (!PointsToBuffer(global.type)) return;
    buffer_types_[id] = types_.Pointee(global.type);
    const ir::Type bytes = types_[buffer_types_[id]];
    global.type = types_.WithPointee(
        global.type, bytes.override_count ? types_.OverrideSizedArray(
                                                word_, WordCount(bytes.override_count, global.span))
                                          : types_.Array(word_, bytes.count / types_[word_].size));
  }

  Value WordCount(Value bytes, Span span) {
    const TypeId type = module_.TypeOf(bytes);
    return module_.Expression(Op::kDiv, type, {bytes, module_.Integer(type, types_[word_].size)},
                              span);
  }

  void RequireWholeWords(ir::Function& function, Value bytes, Span span) {
    const TypeId type = module_.TypeOf(bytes);
    const uint32_t word_size = types_[word_].size;
    const Value rest =
        module_.Expression(Op::kRem, type, {bytes, module_.Integer(type, word_size)}, span);
    const Value is_whole = module_.Expression(Op::kEq, ir::kBool, {rest, module_.Zero(type)}, span);
    function.requirements.push_back(
        {is_whole, span,
         module_.names.Intern(Concat("a buffer's size must be a multiple of ", word_size))});
  }

  void Rewrite(ir::Function& function, std::span<const GlobalId> buffers) {
    ir::Builder builder(module_, function);
    views_.Clear();
    std::vector<InstId> obsolete;
    const std::vector<InstId> parameters =
        buffers.empty() ? std::vector<InstId>() : std::exchange(function.parameters, {});
    for (size_t i = 0; i < parameters.size(); ++i) {
      if (buffers[i]) {
        views_[parameters[i]] = {
            buffers[i], function.AddParameter(ir::kU32, module_.names.InternOwn("view_begin")),
            function.AddParameter(ir::kU32, module_.names.InternOwn("view_end"))};
        obsolete.push_back(parameters[i]);
      } else {
        function.parameters.push_back(parameters[i]);
      }
    }
    for (const InstId inst : function.AllInsts()) {
      builder.MoveBefore(inst);
      if (function.op(inst) == Op::kCall) {
        RewriteCall(builder, inst);
      } else if (function[inst].operand_count != 0 && BufferOf(function.operand(inst, 0))) {
        RewriteUse(builder, inst);
        if (views_.Get(inst).buffer) obsolete.push_back(inst);
      }
    }
    for (const InstId inst : obsolete) function.Remove(inst);
  }

  GlobalId BufferOf(Value pointer) const {
    return buffer_types_.Get(pointer.global()) ? pointer.global()
                                               : views_.Get(pointer.inst()).buffer;
  }

  View ViewOf(ir::Builder& builder, Value pointer) {
    if (pointer.inst()) return views_.Get(pointer.inst());
    builder.Emit(Op::kLet, {pointer});  // The buffer counts as used even if the view is not.
    const ir::Type bytes = types_[buffer_types_.Get(pointer.global())];
    Value end = builder.U32(bytes.count);
    if (bytes.override_count) {
      end = builder.Convert(ir::kU32, bytes.override_count);
      RequireWholeWords(builder.function(), bytes.override_count, module_[pointer.global()].span);
    }
    if (bytes.is_runtime_array()) {
      end = builder.Emit(
          Op::kMul, {builder.Emit(Op::kArrayLength, {pointer}), builder.U32(types_[word_].size)});
    }
    return {pointer.global(), builder.U32(0), end};
  }

  // Rewrites an instruction whose first operand points into a buffer.
  void RewriteUse(ir::Builder& builder, InstId inst) {
    ir::Function& function = builder.function();
    const Value pointer = function.operand(inst, 0);
    const TypeId pointee = pointer.global() ? buffer_types_.Get(pointer.global())
                                            : types_.Pointee(builder.TypeOf(pointer));
    View view = ViewOf(builder, pointer);
    switch (function.op(inst)) {
      case Op::kLet:
        views_[inst] = view;
        break;
      case kViewOp:
        views_[inst] = Narrow(builder, inst, view);
        break;
      case Op::kAccess:
        RequireInRange(builder, pointee, function.operand(inst, 1));
        view.begin = Calculate(builder, Op::kAdd, view.begin,
                               OffsetOf(builder, pointee, function.operand(inst, 1)));
        views_[inst] = view;
        break;
      case Op::kArrayLength: {
        const Value end = Calculate(builder, Op::kMax, view.begin, view.end);
        const Value stride = builder.U32(types_.Stride(types_[pointee].element));
        const Value length =
            Calculate(builder, Op::kDiv, Calculate(builder, Op::kSub, end, view.begin), stride);
        // Keep the length in a `let`. As a bare constant it would subject its uses to the stricter
        // rules of const-expressions, although the source's length is a run-time value.
        function.Rewrite(inst, Op::kLet, {length});
        break;
      }
      case Op::kSubgroupMatrixLoad:
      case Op::kSubgroupMatrixStore:
        CountInWords(builder, inst, view, types_.Stride(types_[pointee].element));
        break;
      case Op::kLoad:
        function.Replace(
            inst, BufferWords(builder, view.buffer, flags_, parts_).Load(pointee, view.begin));
        break;
      default:
        REFRACT_CHECK(function.op(inst) == Op::kStore);
        BufferWords(builder, view.buffer, flags_, parts_)
            .Store(view.begin, function.operand(inst, 1));
        function.Remove(inst);
    }
  }

  // Makes a subgroup matrix's load or store use the whole array of words.
  void CountInWords(ir::Builder& builder, InstId inst, View view, uint32_t element_stride) const {
    ir::Function& function = builder.function();
    const uint32_t word_size = types_[word_].size;
    const auto in_words = [&](ir::MatrixOperand count) {
      return Calculate(builder, Op::kMul, function.operand(inst, count),
                       builder.U32(element_stride / word_size));
    };
    const Value begin = Calculate(builder, Op::kDiv, view.begin, builder.U32(word_size));
    function.SetOperand(inst, ir::kMatrixArray, view.buffer);
    function.SetOperand(inst, ir::kMatrixOffset,
                        Calculate(builder, Op::kAdd, begin, in_words(ir::kMatrixOffset)));
    function.SetOperand(inst, ir::kMatrixStride, in_words(ir::kMatrixStride));
  }

  // Pipeline creation rejects an override-expression that is out of range as an index. This pass
  // turns the index into a byte offset, so we record the range check as a requirement instead.
  void RequireInRange(ir::Builder& builder, TypeId composite, Value index) {
    if (!module_.IsSymbolic(index)) return;
    const TypeId type = module_.TypeOf(index);
    const auto require = [&](Op comparison, int64_t bound) {
      builder.function().requirements.push_back(
          {module_.Expression(comparison, ir::kBool, {index, module_.Integer(type, bound)},
                              builder.span()),
           builder.span(),
           module_.names.Intern("with these overrides, the index is out of range")});
    };
    require(Op::kGe, 0);
    if (!types_[composite].is_runtime_array()) require(Op::kLt, types_[composite].count);
  }

  // WGSL lets an out-of-range index reach any part of the buffer. So the index is not clamped here;
  // only the final word's index is checked.
  Value OffsetOf(ir::Builder& builder, TypeId composite, Value index) const {
    if (types_[composite].is_struct()) {
      return builder.U32(types_.OffsetOf(composite, *module_.IntegerOf(index)));
    }
    return Calculate(builder, Op::kMul, builder.Convert(ir::kU32, index),
                     builder.U32(types_.Stride(types_[composite].element)));
  }

  View Narrow(ir::Builder& builder, InstId inst, View view) const {
    const ir::ValueList operands = builder.function().operands(inst);
    const ir::Type viewed = types_[types_.Pointee(builder.TypeOf(inst))];
    if (operands.size() == 1) {
      if (viewed.count != 0)
        view.end = Calculate(builder, Op::kMin, view.end, builder.U32(viewed.count));
      return view;
    }
    view.begin = Calculate(builder, Op::kAnd, operands[1], builder.U32(~(viewed.alignment - 1)));
    if (operands.size() == 3) {
      view.end = Calculate(builder, Op::kMin, view.end,
                           Calculate(builder, Op::kAdd, view.begin, operands[2]));
    }
    return view;
  }

  void RewriteCall(ir::Builder& builder, InstId call) {
    const ir::ValueList operands = builder.function().operands(call);
    Buffers buffers;
    ir::ValueList rewritten = {operands[0]};
    for (const Value argument : std::span(operands).subspan(1)) {
      buffers.push_back(BufferOf(argument));
      if (buffers.back()) {
        const View view = ViewOf(builder, argument);
        rewritten.insert(rewritten.end(), {view.begin, view.end});
      } else {
        rewritten.push_back(argument);
      }
    }
    if (rewritten.size() == operands.size()) return;
    rewritten[0] = specializer_.CopyFor(operands[0].function(), buffers, builder.span());
    builder.function().Rewrite(call, Op::kCall, rewritten);
  }

  ir::Module& module_;
  ir::Types& types_;
  TypeId word_;
  ir::Flags flags_;
  IdMap<GlobalId, TypeId> buffer_types_;  // Each buffer's type before Retype.
  IdMap<InstId, View> views_;             // In the function being rewritten.
  ir::Specializer<Buffers> specializer_;
  Budget parts_ = kPartsBudget;
};

}  // namespace

void LowerBufferViews(ir::Module& module, TypeId word, const Safety& safety) {
  if (ir::HasType(module, IsBuffer)) ViewLowering(module, word, safety).Run();
}

}  // namespace refract::wgsl
