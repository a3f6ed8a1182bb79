// The parts of printing that are particular to GLSL. The comments below name the file that defines
// each group of methods.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "backend/glsl/layout.h"
#include "backend/text/printer.h"

namespace refract::glsl {

class Dialect final : public text::Dialect, text::Printer {
 public:
  // versions.cc
  Dialect(text::Context& context, GlslVersion version);
  // Returns the lines from #version to the first type. Call it after the program is printed.
  std::string Preamble() const;

 private:
  bool is_es() const { return version_ != GlslVersion::k450; }
  // Refuses `what`, at the place that is being printed, unless we write that version or a later
  // one.
  void RequireVersion(GlslVersion oldest, std::string_view what);
  // Does the same for what desktop GLSL has, and ES has only with an extension.
  void RequireOnEs(std::string_view extension, GlslVersion oldest, std::string_view what);
  void Enable(std::string_view extension);
  [[noreturn]] void RefuseFeature(Feature feature, std::string_view what);

  // types.cc
  std::string TypeName(TypeId id) override;
  bool Declare(std::string& out, const text::Declaration& declaration) override;
  std::string NumericName(TypeId id);
  std::string TextureName(const ir::Type& type);
  // Such as "float weights[4]".
  std::string Declarator(TypeId id, std::string_view name);
  // Returns the lines between the braces of a struct or a block.
  std::string DeclareMembers(TypeId structure, std::span<const Padding> padding);
  std::span<const Padding> PaddingOfValue(TypeId structure);
  bool PrintConstant(Value constant, text::Precedence context) override;
  void PrintFloat(Value constant, text::Precedence context);
  void PrintAggregate(TypeId type, Values elements);

  // resources.cc
  void DeclareInterface() override;
  text::Frame BindEntryPoint(const ir::EntryPoint& entry_point) override;
  void DeclareBlock(GlobalId id);
  void DeclareTexture(GlobalId id);
  std::string_view FormatName(ir::TexelFormatId format);
  std::string LayoutOf(std::string_view qualifier, const ir::Global& global) const;
  void ListUniform(std::string_view name, Slot::Kind kind, const ir::Global& global);
  std::string_view ClaimForStage(const ir::Global& global);
  Stage stage() const { return module().entry_points.front().stage; }

  // varyings.cc
  void DeclareVarying(GlobalId id);
  std::string_view DeclareBuiltInOutput(const ir::Global& global);
  std::string InterpolationOf(const ir::Varying& varying);
  void PrintBuiltInInput(InstId inst);

  // expressions.cc
  std::string_view Spelling(Op op, const ir::Type& type) const override;
  std::string BitcastFunction(TypeId to) override;
  void PrintOperation(InstId inst, text::Precedence context) override;
  void PrintBitcast(InstId inst);
  void PrintAtomic(InstId inst);
  void PrintBarrier(InstId inst);

  // textures.cc
  void PrintTextureOperation(InstId inst);
  void PrintSampling(InstId inst);
  void PrintTexelAccess(InstId inst);
  void PrintTextureSize(InstId inst);
  void PrintCoordinates(InstId inst, Value reference = {});
  void PrintAlongAxes(InstId inst, ir::TextureOperand which);
  void PrintSigned(Value value);
  ir::Texture TextureOf(InstId inst) const { return TypeInfo(operand(inst, 0)).texture; }

  GlslVersion version_;
  Layouts layouts_;
  text::TypeSet in_blocks_;             // The types of the blocks' members, and their parts.
  Flags shared_memory_ = Flags::kNone;  // The memory that some barrier or fence orders.
  IdMap<GlobalId, bool> is_volatile_;
  std::set<const ir::Function*> precise_functions_;
};

}  // namespace refract::glsl
