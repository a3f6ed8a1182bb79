#include "frontend/spirv/frontend.h"

#include <string>

#include "frontend/spirv/constants.h"
#include "frontend/spirv/context.h"
#include "frontend/spirv/entry_points.h"
#include "ir/properties.h"
#include "ir/validator.h"

namespace refract::spirv_reader {
namespace {

void CheckMemoryModel(const Instruction& inst) {
  const bool is_logical = inst[0] == spv::AddressingModelLogical ||
                          inst[0] == spv::AddressingModelPhysicalStorageBuffer64;
  if (!is_logical || inst[1] == spv::MemoryModelOpenCL) inst.Unsupported("SPIR-V for OpenCL");
}

// A capability or an extension only permits things, and each of those is judged where it is used.
void ReadDeclaration(Context& context, const Instruction& inst) {
  switch (inst.op) {
    case spv::OpMemoryModel:
      return CheckMemoryModel(inst);
    case spv::OpName:
    case spv::OpMemberName:
    case spv::OpDecorate:
    case spv::OpMemberDecorate:
    case spv::OpDecorateId:
    case spv::OpDecorateString:
    case spv::OpMemberDecorateString:
      return context.annotations.Add(inst);
    case spv::OpConstantTrue:
    case spv::OpConstantFalse:
    case spv::OpConstant:
    case spv::OpConstantComposite:
    case spv::OpSpecConstantTrue:
    case spv::OpSpecConstantFalse:
    case spv::OpSpecConstant:
    case spv::OpSpecConstantComposite:
    case spv::OpSpecConstantOp:
      return DeclareConstant(context, inst);
    case spv::OpCapability:
    case spv::OpExtension:
    case spv::OpExtInstImport:
    case spv::OpEntryPoint:
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId:
    case spv::OpString:
    case spv::OpSource:
    case spv::OpSourceContinued:
    case spv::OpSourceExtension:
    case spv::OpModuleProcessed:
    case spv::OpTypeForwardPointer:
    case spv::OpConstantNull:
    case spv::OpUndef:
    case spv::OpVariable:
      return;
    default:
      context.types.Declare(inst);
  }
}

}  // namespace

ir::Module Lower(const Source& source, const Options& options, SourceSet& sources) {
  ir::Module module;
  module.properties = ir::kSpirvProperties;
  Context context(source, options, sources, module);
  const std::vector<Entry> entries = ChooseEntries(context);
  for (const Instruction& inst : context.listing.declarations()) ReadDeclaration(context, inst);
  context.variables.DeclareResources();
  ReadEntryPoints(context, entries);

  // Some rules, such as that a switch's labels differ, are left to the IR's validator.
  if (const std::string fault = ir::Validate(module); !fault.empty()) {
    Refuse(DiagnosticCode::kInvalidProgram, context.listing.start(),
           "the module is invalid: ", fault.substr(0, fault.find('\n')));
  }
  return module;
}

}  // namespace refract::spirv_reader
