#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "frontend/spirv/annotations.h"
#include "frontend/spirv/layouts.h"
#include "ir/module.h"

namespace refract::spirv_reader {

// A module-scope variable, or one member of a block of built-ins such as gl_PerVertex.
struct Variable {
  uint32_t number = 0;  // Tells variables apart.
  const Instruction* definition = nullptr;
  Word storage_class = 0;
  const Instruction* type = nullptr;  // The pointee.
  Decorations decorations;            // Its name is never empty.
  Value initializer;

  // One global, or one for each element of an array of descriptors. An input or an output has a
  // private global that stands in for it; see stage_io.h. A built-in input has none.
  std::vector<GlobalId> globals;
  std::vector<GlobalId> samplers;  // A sampler has only these, and a combined one has both.
  bool is_descriptor_array = false;
  const Layout* layout = nullptr;  // For a buffer or push constants.
  bool is_volatile = false;
  bool is_coherent = false;

  bool is_input() const { return storage_class == spv::StorageClassInput; }
  bool is_output() const { return storage_class == spv::StorageClassOutput; }
};

class Variables {
 public:
  explicit Variables(Context& context) : context_(context) {}

  // Declares buffers, images and samplers in the module's order, used or not, because reflection
  // lists them all. One that is unsupported is refused only where it is used.
  void DeclareResources();

  // These declare the variable on its first use.
  const Variable& Of(const Instruction& definition);
  const Variable& MemberOf(const Variable& block, uint32_t index);

  // Whether the variable is a struct of built-ins, whose members are variables of their own.
  bool IsBuiltInBlock(const Variable& variable) const;
  // Returns the input or the output that the global stands in for, or null.
  const Variable* BehindStandIn(GlobalId global) const { return stand_ins_.Get(global); }

 private:
  static constexpr uint32_t kWhole = UINT32_MAX;

  Variable Declare(const Instruction& definition);
  const Variable& Keep(uint32_t member, Variable variable);
  void DeclareOwnMemory(Variable& variable, Space space);
  void DeclareStageVariable(Variable& variable);
  void DeclareResource(Variable& variable);
  TypeId DeclareBuffer(Variable& variable, const Instruction& block);
  std::vector<GlobalId> AddDescriptors(const Variable& variable, const std::string& name,
                                       TypeId type, DescriptorPart part);

  Context& context_;
  std::map<std::pair<Word, uint32_t>, Variable> variables_;  // By id and member.
  std::vector<uint8_t> image_usage_;
  std::set<std::string> resource_names_;
  IdMap<GlobalId, const Variable*> stand_ins_;
};

}  // namespace refract::spirv_reader
