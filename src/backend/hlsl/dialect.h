// The parts of printing that are particular to HLSL. The comments below name the file that defines
// each group of methods.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "backend/hlsl/constant_layout.h"
#include "backend/text/printer.h"

namespace refract::hlsl {

// Records in the module's interface the shader model that the code needs.
class Dialect final : public text::Dialect, text::Printer {
 public:
  Dialect(text::Context& context, const Options& options);

 private:
  // types.cc
  std::string TypeName(ir::TypeId id) override;
  bool Declare(std::string& out, const text::Declaration& declaration) override;
  std::string ScalarName(ir::TypeId scalar);
  std::string TextureName(const ir::Type& type);
  std::string DefineStruct(ir::TypeId id);
  std::string Declarator(ir::TypeId type, std::string_view name, bool in_buffer = false);
  std::string DeclareResource(ir::GlobalId id, std::string_view name);
  uint32_t PaddingBefore(ir::TypeId aggregate, uint32_t index);
  void RequireModel(uint32_t model, std::string_view what);

  // constants.cc
  bool PrintConstant(ir::Value constant, text::Precedence context) override;
  bool MixesLayouts(InstId construct) const;
  bool PrintInitializer(ir::Value value) override;
  bool PrintScalar(ir::Value constant, text::Precedence context);
  void PrintSplat(ir::TypeId vector, ir::Value scalar, text::Precedence context);
  void PrintList(ir::Value value);
  void PrintAggregate(ir::InstId construct);
  std::string_view DefineConstant(ir::Value aggregate);
  bool IsAggregate(ir::Value value) const;
  bool NeedsTypedLiterals(ir::InstId inst) const;
  bool StartsDeclaration(ir::InstId inst) const;

  // entry_points.cc
  text::Frame BindEntryPoint(const ir::EntryPoint& entry_point) override;
  std::string ComputeAttributes(const ir::EntryPoint& entry_point);
  void BindInputs(const ir::EntryPoint& entry_point);
  std::string BindOutputs(const ir::EntryPoint& entry_point);
  std::string BindClipDistances(ir::GlobalId array, std::string_view outputs);
  void BindBuiltIn(const ir::EntryPoint& entry_point, ir::Op op);

  // expressions.cc
  std::string_view Spelling(ir::Op op, const ir::Type& type) const override;
  std::string BitcastFunction(ir::TypeId to) override;
  void PrintOperation(ir::InstId inst, text::Precedence context) override;
  std::string_view WrapperOf(ir::InstId inst);
  void PrintPlainOperation(ir::InstId inst, text::Precedence context);
  void PrintBarrier(ir::InstId inst);

  // memory.cc
  void PrintAccess(ir::InstId load_or_store, text::Precedence context);
  bool PrintAtomicCall(ir::InstId call);
  void PrintArrayLength(ir::InstId inst, text::Precedence context);
  void PrintByteOffset(ir::Value pointer);

  // textures.cc
  void PrintTextureOperation(ir::InstId inst);
  void PrintSampling(ir::InstId inst);
  std::string_view SamplingMethod(ir::InstId inst);
  void PrintCoordinates(ir::InstId inst, ir::TypeId scalar, ir::Value last = {});
  void PrintTextureQuery(ir::InstId inst);
  ir::Texture TextureOf(ir::InstId inst) const { return TypeInfo(operand(inst, 0)).texture; }

  const Options& options_;
  ConstantLayout layout_;
  IdMap<ir::TypeId, bool> in_constant_buffer_;
  IdMap<ir::ConstantId, std::string_view> constants_;  // Those that are defined at program scope.
  uint32_t constant_count_ = 0;
  bool has_workgroup_memory_ = false;
  bool is_coherent_ = false;     // Workgroups must see each other's writes.
  bool types_literals_ = false;  // An int is printed as int(1); see NeedsTypedLiterals.
  text::Frame frame_;            // The frame of the entry point that is being bound.
};

}  // namespace refract::hlsl
