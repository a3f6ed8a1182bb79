// The parts of printing that are particular to MSL. The comments below name the file that defines
// each group of methods.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "backend/msl/fences.h"
#include "backend/text/printer.h"
#include "ir/type_parts.h"

namespace refract::msl {

class Dialect final : public text::Dialect, text::Printer {
 public:
  // The module's interface must already say which MSL version and maths mode to print for.
  explicit Dialect(text::Context& context) : Printer(context) { NameFunctionConstants(); }

 private:
  // types.cc
  std::string TypeName(ir::TypeId id) override;
  std::string_view SpaceName(ir::Space space) override;
  std::string_view PackedName(ir::TypeId vector, text::Packed what) override;
  std::string TextureName(const ir::Type& type);

  // entry_points.cc
  text::Frame BindEntryPoint(const ir::EntryPoint& entry_point) override;
  bool Declare(std::string& out, const text::Declaration& declaration) override;
  void BindArrayBuffer(const ir::Argument& array);
  std::string DeclareResource(ir::Value value);
  std::string_view StandInFor(ir::Value buffer);
  void BindBlock(const ir::EntryPoint& entry_point, const ir::ArgumentBlock& block);
  void BindGroup(const ir::ArgumentBlock& block, std::span<const ir::Argument> resources);
  std::string BindMember(ir::Value resource, std::string_view member);
  void BindInvocationOps(const text::Summary& summary);
  void AddParameter(std::string declaration, Slot slot);

  // varyings.cc
  void BindVaryings(const ir::EntryPoint& entry_point);
  void CopyAtExit(ir::GlobalId array);

  // expressions.cc
  std::string_view Spelling(ir::Op op, const ir::Type& type) const override;
  std::string BitcastFunction(ir::TypeId to) override;
  std::string_view CalleeQualifier(ir::InstId call) const override;
  void PrintOperation(ir::InstId inst, text::Precedence context) override;
  void PrintFilledMatrix(ir::TypeId matrix, ir::Value scalar);
  void PrintBarrier(ir::InstId inst);

  // function_constants.cc
  void NameFunctionConstants();
  bool PrintConstant(ir::Value constant, text::Precedence context) override;

  // textures.cc
  void PrintTextureOperation(ir::InstId inst);
  void PrintTextureStore(ir::InstId inst);
  void PrintTextureFence(ir::InstId store);
  void PrintSampling(ir::InstId inst);
  void PrintSampleOptions(ir::InstId inst);
  void PrintTexelAddress(ir::InstId inst);
  void PrintTextureSize(ir::InstId inst);
  void PrintUnsigned(ir::Value value);
  ir::Texture TextureOf(ir::InstId inst) const { return TypeInfo(operand(inst, 0)).texture; }

  // helpers.cc. Each of these adds a helper function to the output, and returns its name.
  std::string_view PortableFence();
  std::string_view FenceOfCopy(ir::TypeId texture);
  std::string_view VolatileCopy(ir::InstId load_or_store);

  Coherence coherence_ = FindCoherence(module());
  ir::TypePredicate<> holds_pointer_ = ir::HasPartOfKind(types(), ir::TypeKind::kPointer);
  text::Frame frame_;  // The frame of the entry point that is being bound.
  std::map<uint32_t, std::string_view> function_constants_;  // Their names, by index.
};

}  // namespace refract::msl
