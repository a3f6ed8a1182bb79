#include "backend/spirv/function_writer.h"

#include <algorithm>

#include "backend/spirv/limits.h"
#include "backend/spirv/spellings.h"
#include "base/concat.h"
#include "ir/op_table.h"
#include "ir/text/text.h"
#include "ir/typing.h"

namespace refract::spirv {
namespace {

constexpr ir::OpSet kDerivativesWithControl = {Op::kDpdxCoarse, Op::kDpdxFine,     Op::kDpdyCoarse,
                                               Op::kDpdyFine,   Op::kFwidthCoarse, Op::kFwidthFine};
constexpr ir::OpSet kNeverOverflow = {Op::kAddNoWrap, Op::kSubNoWrap, Op::kMulNoWrap,
                                      Op::kNegNoWrap};

}  // namespace

void FunctionWriter::Write(ir::FunctionId id) {
  const ir::Function& function = module_[id];
  function_ = &function;
  function_id_ = id;
  ids_.assign(function.inst_count(), 0);
  variables_.Clear();
  code_.Clear();
  declarations_.SetSpan(function.span);

  Section& out = binary_.functions;
  out.Add(spv::OpFunction, {declarations_.Type(function.result_type), declarations_.Function(id),
                            spv::FunctionControlMaskNone, FunctionType(function)});
  declarations_.SetName(declarations_.Function(id), function.name);
  for (const ir::InstId parameter : function.parameters) {
    const Word parameter_id = ids_[parameter.index()] = binary_.NewId();
    out.Add(spv::OpFunctionParameter, {declarations_.Type(function[parameter].type), parameter_id});
    declarations_.SetName(parameter_id, function.name_of(parameter));
  }

  label_ = binary_.NewId();
  line_span_ = {};
  out.Add(spv::OpLabel, {label_});
  WriteBlock(ir::Function::body());
  if (label_ != 0) EndBlock(function.result_type == ir::kVoid ? spv::OpReturn : spv::OpUnreachable);
  out.Append(variables_);
  out.Append(code_);
  out.Add(spv::OpFunctionEnd);
}

Word FunctionWriter::FunctionType(const ir::Function& function) {
  RequireAtMost(function.parameters.size(), kMaxParameters, "a function", "parameters",
                function.span);
  WordList types = {declarations_.Type(function.result_type)};
  for (const ir::InstId parameter : function.parameters) {
    types.push_back(declarations_.Type(function[parameter].type));
  }
  return binary_.SharedType(spv::OpTypeFunction, types);
}

void FunctionWriter::WriteBlock(ir::BlockId block) {
  if (depth_++ > kMaxNesting) {
    Refuse(DiagnosticCode::kLimit, declarations_.span(),
           "SPIR-V allows control flow to nest at most ", kMaxNesting, " deep");
  }
  for (const ir::InstId inst : function_->Insts(block)) {
    const Span span = function_->span_of(inst);
    declarations_.SetSpan(span);
    if (sources_ != nullptr) WriteLine(span);
    const Word id = ids_[inst.index()] = WriteInst(inst);
    // A let has no id of its own.
    if (id != 0 && function_->op(inst) != Op::kLet) {
      declarations_.SetName(id, function_->name_of(inst));
    }
  }
  --depth_;
}

Word FunctionWriter::WriteInst(ir::InstId inst) {
  const Op op = function_->op(inst);
  const ir::TypeId type = (*function_)[inst].type;
  switch (op) {
    case Op::kCall:
      return WriteCall(inst);
    case Op::kVar:
      return WriteVar(inst);
    case Op::kLoad:
      return WriteLoad(inst);
    case Op::kStore:
      WriteStore(inst);
      return 0;
    case Op::kAccess:
      return 0;  // Whatever uses the pointer writes the whole chain.
    case Op::kArrayLength:
      return WriteArrayLength(inst);
    case Op::kIntegerToPointer:
      // Without 64-bit integers, an address is a vec2<u32>.
      return Emit(
          types_[TypeOf(Operand(inst, 0))].is_vector() ? spv::OpBitcast : spv::OpConvertUToPtr,
          type, {OperandId(inst, 0)});
    case Op::kLet:
      return types_[type].is_pointer() ? 0 : OperandId(inst, 0);
    case Op::kConstruct:
      return WriteConstruct(inst);
    case Op::kSplat:
      return Splat(type, OperandId(inst, 0));
    case Op::kExtract:
      return WriteExtract(inst);
    case Op::kInsert:
      return Emit(spv::OpCompositeInsert, type,
                  {OperandId(inst, 2), OperandId(inst, 0), LiteralOf(Operand(inst, 1))});
    case Op::kSwizzle:
      return WriteSwizzle(inst);
    case Op::kSelect:
      return WriteSelect(inst);
    case Op::kConvert:
      return WriteConvert(inst);
    case Op::kBitcast:
      if (TypeOf(Operand(inst, 0)) == type) return OperandId(inst, 0);
      return Emit(spv::OpBitcast, type, {OperandId(inst, 0)});
    case Op::kAll:
    case Op::kAny:
      return TypeOf(Operand(inst, 0)) == ir::kBool ? OperandId(inst, 0) : WriteFromTable(inst);
    case Op::kMulHigh:
    case Op::kFrexpFraction:
    case Op::kFrexpExponent:
      return WriteHalfOfPair(inst);
    case Op::kDot4I8Packed:
    case Op::kDot4U8Packed:
      return WritePackedDot(inst);
    default:
      break;
  }
  if (Info(op).category == ir::Category::kControlFlow) return WriteControlFlow(inst);
  if (ir::kAtomicOps.Has(op)) return WriteAtomic(inst);
  if (ir::kInvocationOps.Has(op)) return WriteBuiltIn(inst);
  if (ir::kSubgroupOps.Has(op)) return WriteSubgroupOp(inst);
  if (ir::kSubgroupMatrixOps.Has(op)) return WriteSubgroupMatrixOp(inst);
  if (ir::kTextureOps.Has(op)) return WriteTextureOp(inst);
  if (Info(op).category != ir::Category::kBarrier) return WriteFromTable(inst);
  WriteBarrier(inst);
  return 0;
}

Word FunctionWriter::WriteFromTable(ir::InstId inst) {
  const ir::Inst record = (*function_)[inst];
  const ir::OpInfo& info = Info(record.op);
  const ir::TypeId spelling_type = SpellingType(module_, *function_, inst);
  const ir::Type type = types_[spelling_type];
  const Instruction instruction = InstructionFor(record.op, type);
  // GLSL.std.450 has the transcendental functions for 16 and 32 bits only.
  if (!instruction || (type.bits == 64 && info.category == ir::Category::kTranscendental)) {
    Refuse(declarations_.span(), Concat("Vulkan has no '", info.name, "' operation on ",
                                        PrintType(module_, spelling_type)));
  }
  if (kDerivativesWithControl.Has(record.op)) binary_.Require(spv::CapabilityDerivativeControl);

  WordList operands;
  if (instruction.extended) operands = {binary_.GlslInstructions(), instruction.number};
  for (uint32_t i = 0; i < record.operand_count; ++i) operands.push_back(OperandId(inst, i));
  const Word opcode = instruction.extended ? Word{spv::OpExtInst} : instruction.number;
  const Word id = Emit(opcode, record.type, operands);
  if (Has(record.flags, ir::Flags::kPrecise)) binary_.Decorate(id, spv::DecorationNoContraction);
  if (rules_out_overflow_ && kNeverOverflow.Has(record.op) && binary_.IsAtLeast(4) &&
      (record.type == ir::kI32 || record.type == ir::kI64)) {
    binary_.Decorate(id, spv::DecorationNoSignedWrap);
  }
  return id;
}

WordList FunctionWriter::OperandIds(ir::InstId inst) {
  WordList ids;
  const uint32_t count = (*function_)[inst].operand_count;
  for (uint32_t i = 0; i < count; ++i) ids.push_back(OperandId(inst, i));
  return ids;
}

void FunctionWriter::WriteLine(Span span) {
  if (!span || span.begin == line_span_.begin) return;
  line_span_ = span;
  const Location location = sources_->Locate(span);
  auto known =
      std::ranges::find(file_names_, location.file, &decltype(file_names_)::value_type::first);
  if (known == file_names_.end()) {
    known = file_names_.emplace(known, location.file, binary_.NewId());
    const std::string_view name = location.file->name;  // A NUL would end a SPIR-V string early.
    binary_.strings.AddWithString(spv::OpString, {known->second}, name.substr(0, name.find('\0')));
    if (embeds_sources_) binary_.AddSource(known->second, location.file->text);
  }
  code_.Add(spv::OpLine, {known->second, location.line, location.column});
}

}  // namespace refract::spirv
