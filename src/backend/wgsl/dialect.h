// The parts of printing that are particular to WGSL. The comments below name the file that defines
// each group of methods.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backend/text/printer.h"
#include "backend/wgsl/signatures.h"
#include "ir/analysis.h"

namespace refract::wgsl_writer {

class Dialect final : public text::Dialect, text::Printer {
 public:
  // With `splits_video`, each external texture stands for its first plane.
  Dialect(text::Context& context, const Signatures& signatures, bool splits_video);

  std::string_view OverrideName(uint32_t index) const { return override_names_[index]; }
  // Returns the lines that must come first, for what has been printed.
  std::string Directives();

 private:
  // types.cc
  std::string TypeName(TypeId id) override;
  std::string ScalarName(TypeId id);
  std::string_view ComponentName(TypeId matrix);
  std::string ArrayName(const ir::Type& array);
  std::string TextureName(const ir::Type& type);
  std::string DefineStruct(TypeId id);
  bool StartsWithPadding(TypeId id) const;

  // declarations.cc
  bool Declare(std::string& out, const text::Declaration& declaration) override;
  std::string KeywordFor(const ir::Global& global);
  void DeclareOverrides();
  text::Frame BindEntryPoint(const ir::EntryPoint& entry_point) override;
  std::string AttributesOf(const ir::EntryPoint& entry_point);
  void EnableSubgroups();

  // expressions.cc
  std::string_view Spelling(Op op, const ir::Type& type) const override;
  std::string BitcastFunction(TypeId to) override;
  void PrintOperation(InstId inst, text::Precedence context) override;
  void PrintSubgroupMatrixOperation(InstId inst);
  bool PrintOwnForm(Op op, TypeId type, Values operands);
  std::string_view IntrinsicOf(Value value) const;
  bool CouldEndTemplateList(Op op) const;

  // constants.cc
  bool PrintConstant(Value constant, text::Precedence context) override;
  void PrintFloat(Value constant, text::Precedence context);
  void PrintOverrideExpression(const ir::Constant& expression, Values operands,
                               text::Precedence context);
  void PrintSelector(Values operands);

  // textures.cc
  void PrintTextureOperation(InstId inst);
  std::string_view SamplingFunction(InstId inst, ValueList& operands);
  void PrintDepthLevel(Value level);

  // Returns the pieces as text, and leaves the output as it was.
  template <typename... Pieces>
  std::string Text(const Pieces&... pieces) {
    text::Lines printed = std::exchange(context_.out, {});
    Put(pieces...);
    return std::exchange(context_.out, std::move(printed)).text;
  }

  const Signatures& signatures_;
  bool splits_video_;
  std::vector<std::string_view> override_names_;
  bool has_declared_overrides_ = false;
  std::vector<ir::CallGraph::Uses> uses_;  // For each entry point.
  text::TypeSet is_shared_with_host_;
  std::set<std::string_view> extensions_;
  std::set<std::string_view> language_extensions_;
  std::set<std::string_view> silenced_rules_;
};

}  // namespace refract::wgsl_writer
