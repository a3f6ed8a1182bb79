#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "backend/spirv/binary.h"
#include "base/id.h"
#include "ir/module.h"
#include "ir/type_parts.h"
#include "refract/options.h"

namespace refract::spirv {

// Whether the type is a device address of a runtime-sized array. We declare such a pointer as
// pointing to a block around the array, because only a block's member can be Coherent.
inline bool IsDeviceArray(const ir::Types& types, ir::TypeId pointer) {
  return types[pointer].space == ir::Space::kDevice &&
         types[types.Pointee(pointer)].is_runtime_array();
}

// Returns the SPIR-V id of a type, constant, function or global, and declares it on first use. The
// output therefore has only what the code needs, and requires only the features that go with that.
class Declarations {
 public:
  struct Variable {
    Word id = 0;
    bool wrapped = false;  // The IR's variable is element 0 of this one.
    // For an element of an array of descriptors: the id of its index, and the type of its address.
    Word element = 0;
    Word element_pointer = 0;
  };
  struct BuiltIn {
    ir::Op op;
    Word id;
    // Some integers are inputs of both stages of a draw. They must be Flat in a fragment stage and
    // must not be in a vertex stage, so each stage has its own variable.
    bool is_vertex_copy = false;
  };
  static constexpr ir::OpSet kOfBothStages = {ir::Op::kViewIndex, ir::Op::kSubgroupSize,
                                              ir::Op::kSubgroupLane};

  Declarations(ir::Module& module, Binary& binary, FeatureSet available)
      : module_(module),
        binary_(binary),
        available_(available),
        types_(module.types.size()),
        constants_(module.constants.size()) {}

  // Turns on workarounds::kNullVectors. A pass cannot do this, because the IR has only one form of
  // a zero constant.
  void AvoidNullVectors();

  // Where to report a missing feature or a broken limit.
  void SetSpan(Span span) {
    if (span) span_ = span;
  }
  Span span() const { return span_; }

  // Refuses the program if the device lacks the feature. `what` is plural: "subgroup operations".
  void Require(Feature feature, spv::Capability capability, std::string_view what);
  FeatureSet required_features() const { return required_; }
  bool IsAvailable(Feature feature) const { return available_.Has(feature); }

  // Returns the type without an explicit layout, as a value has it.
  Word Type(ir::TypeId type) {
    const Word known = types_.Get(type);
    return known != 0 ? known : DeclareType(type);
  }
  Word Constant(ir::ConstantId constant) {
    const Word known = constants_.Get(constant);
    return known != 0 ? known : DeclareConstant(constant);
  }
  Word Constant(ir::Value constant) { return Constant(constant.constant()); }
  Word U32(uint32_t value) { return Constant(module_.U32(value)); }
  Word Function(ir::FunctionId function);
  Variable Global(ir::GlobalId global);
  // The variable that an invocation op reads in that function.
  Word BuiltInVariable(ir::Op op, ir::TypeId type, ir::FunctionId reader);

  // These query what has been declared so far. FindGlobal returns 0 for an undeclared global.
  Word FindGlobal(ir::GlobalId global) const { return globals_.Get(global).id; }
  bool HasType(ir::TypeId type) const { return types_.Get(type) != 0; }
  std::span<const BuiltIn> built_ins() const { return built_ins_; }
  std::span<const Word> device_blocks() const { return device_blocks_; }

  // The words of an integer or float literal.
  WordList Literal(ir::ConstantId scalar) const;
  void SetName(Word id, Name name);

 private:
  // In declare_types.cc.
  Word DeclareType(ir::TypeId id);
  Word TranslateType(ir::TypeId id);
  Word ScalarType(const ir::Type& type);
  Word ImageType(const ir::Type& type);
  Word PointerType(ir::Space space, Word pointee);
  Word TypeIn(ir::Space space, ir::TypeId type);
  Word LaidOutType(ir::TypeId id);
  Word ArrayType(const ir::Type& type, bool laid_out);
  Word StructType(ir::TypeId id, bool laid_out);
  Word BlockAround(ir::TypeId content);
  void LayOutMember(Word structure, Word index, ir::TypeId type, uint32_t offset);

  Word DeclareConstant(ir::ConstantId id);
  Word ScalarConstant(ir::ConstantId id, bool specializable);
  Word CompositeConstant(ir::ConstantId id);
  Word SymbolicConstant(ir::ConstantId id);
  Word OverrideConstant(const ir::Override& specialization);
  Word AddConstant(spv::Op opcode, ir::TypeId type, Words operands = {});
  Variable DeclareGlobal(const ir::Global& global);
  Word AddVariable(ir::Space space, Word pointee, Words initializer = {});

  ir::Module& module_;
  Binary& binary_;
  FeatureSet available_;
  FeatureSet required_;
  // If present, it holds for the types whose zero must not be written as OpConstantNull.
  std::optional<ir::TypePredicate<>> spells_out_zero_;
  Span span_;
  IdMap<ir::TypeId, Word> types_;
  IdMap<ir::TypeId, Word> laid_out_types_;
  IdMap<ir::ConstantId, Word> constants_;
  IdMap<ir::FunctionId, Word> functions_;
  IdMap<ir::GlobalId, Variable> globals_;
  std::vector<BuiltIn> built_ins_;
  std::optional<IdMap<ir::FunctionId, Stage>> stages_;  // They are found on first use.
  std::vector<Word> device_blocks_;
};

}  // namespace refract::spirv
