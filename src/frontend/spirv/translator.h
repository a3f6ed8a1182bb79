#pragma once

#include "frontend/spirv/context.h"
#include "ir/builder.h"

namespace refract::spirv_reader {

// Whether a value is too long an array to be copied without a loop.
inline bool NeedsLoop(const ir::Type& type) {
  constexpr uint32_t kMostUnrolledElements = 4;
  return type.is_array() && type.count > kMostUnrolledElements;
}

// A builder that knows which instruction it is translating. The methods that it adds check their
// operands, and reject that instruction if they do not fit. The Builder's own methods check
// nothing.
class Translator : public ir::Builder {
 public:
  // Without a function it evaluates constants.
  explicit Translator(Context& context) : Builder(context.module), context_(context) {}
  Translator(Context& context, ir::Function& function, Stage stage)
      : Builder(context.module, function), context_(context), function_(&function), stage_(stage) {}
  Translator(const Translator&) = delete;
  Translator& operator=(const Translator&) = delete;
  virtual ~Translator() = default;

  Context& context() const { return context_; }
  Stage stage() const { return stage_; }
  const Safety& safety() const { return context_.options.safety; }
  Flags BoundsFlags() const { return safety().check_bounds ? Flags::kChecked : Flags::kNone; }

  // The current instruction.

  void Begin(const Instruction& current);
  const Instruction& inst() const { return *inst_; }
  TypeId result_type() { return context_.types.ValueType(inst().type, inst()); }
  // This may emit a load, so no call may have two of them as arguments.
  Value Operand(size_t position) { return ValueOf(inst()[position]); }
  ValueList OperandsFrom(size_t position);
  // The operand must be an integer constant.
  uint32_t ConstantOperand(size_t position);
  // The index must be a constant that names a member of the struct.
  uint32_t MemberNumber(const Instruction& structure, Value index) const;
  // This class knows only the module's constants.
  virtual Value ValueOf(Word id);
  void RequireStage(Stage needed) const;

  // Checked ops. Those on constants are folded.

  Value Apply(Op op, Values operands, Flags flags = Flags::kNone);
  Value Apply(Op op, TypeId type, Values operands, Flags flags = Flags::kNone);
  Value Assemble(TypeId type, Values parts);
  Value Part(Value composite, uint32_t index);
  // The index may be out of range.
  Value Part(Value composite, Value index);
  Value Access(Value pointer, Value index);
  // Gives a scalar as many lanes as `model` has.
  Value Spread(Value scalar, Value model);
  Value Not(Value condition);

  // SPIR-V has signedness in the op, and the IR has it in the type. As changes nothing but that.

  Value As(TypeId type, Value value);
  TypeId WithSign(TypeId integers, bool is_signed);
  Value Signed(Value value) { return As(WithSign(TypeOf(value), true), value); }
  Value Unsigned(Value value) { return As(WithSign(TypeOf(value), false), value); }
  // Converts integers of any width to 32 bits. `scalar` is i32 or u32.
  Value ToWords(TypeId scalar, Value value);

 private:
  // Brings a known index within `count` elements, since no target compiles one that is not.
  Value LimitKnownIndex(Value index, uint32_t count);

  Context& context_;
  ir::Function* function_ = nullptr;
  Stage stage_ = Stage::kCompute;
  const Instruction* inst_ = nullptr;
};

// Each of these translates the current instruction, or returns no value if it is of another kind.
Value TranslateArithmetic(Translator& t);  // arithmetic.cc
Value TranslateComposite(Translator& t);   // composites.cc
Value TranslateDotProduct(Translator& t);  // dot_products.cc
Value TranslateSubgroup(Translator& t);    // subgroups.cc

// Makes a composite of all the operands.
Value ConstructFromOperands(Translator& t);

// The value of a built-in such as SubgroupLtMask, or no value for another built-in.
Value SubgroupMask(Translator& t, Word built_in);

struct ExtendedResult {
  Value value;
  Value written;  // What Modf and Frexp store through their last operand.
};
ExtendedResult TranslateExtended(Translator& t);  // extended.cc

// images.cc. `sampler` is absent unless the op needs one.
bool IsImageOp(spv::Op op);
// For a sparse op, returns the op that gives only the texel. Returns any other op as it is.
spv::Op WithoutResidency(spv::Op op);
bool NeedsSampler(spv::Op op);
bool NeedsDerivatives(spv::Op op);
bool ComparesDepth(spv::Op op);
Value TranslateImageOp(Translator& t, Value texture, Value sampler);

// synchronization.cc. An atomic store gives no value.
bool IsAtomicOp(spv::Op op);
Value TranslateAtomic(Translator& t, Value pointer);
void TranslateBarrier(Translator& t);
// Orders the accesses to images, for the whole device.
void FenceImages(Translator& t);

}  // namespace refract::spirv_reader
