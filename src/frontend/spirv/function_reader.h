// Translates one function. The IR has no phis, and a value is visible only in its own block of
// statements. So:
//
//   - A phi is a variable. Each edge stores to it, and each use loads it.
//   - A value that is used where it is not visible also goes through a variable.
//   - A pointer or an image is not a value at all, but a Reference. Each use emits its accesses.
//   - A function that is passed a module-scope variable is translated once for each such variable.
//
// control_flow.cc walks the blocks, references.cc handles memory and images, and function_reader.cc
// has the rest. A buffer address is the one pointer that is a value; see addresses.h.
#pragma once

#include <absl/functional/function_ref.h>

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "frontend/spirv/addresses.h"
#include "frontend/spirv/places.h"
#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {

// A path from a variable to a part of it.
struct Reference {
  // An index. It is an id, unless it was passed to this function or is a constant.
  struct Step {
    Word id = 0;
    Value value;
  };

  const Variable* variable = nullptr;  // The root, if it is at module scope.
  Value local;                         // Otherwise, a var or a parameter.
  const Instruction* type = nullptr;   // The type of the part.
  SmallVector<Step, 4> steps;
};

// A pointer, an image or a sampler has one reference. So does a combined image sampler, and the
// result of OpSampledImage has two.
using References = std::vector<Reference>;

class FunctionReader : public Translator {
 public:
  // `family` is a number that entry points have in common if they may share functions.
  FunctionReader(Context& context, const Instruction& definition, FunctionId id, Stage stage,
                 uint32_t family);

  // `arguments` has an element for each parameter, which is empty for one that the IR passes. In
  // the others, a step without a value stands for an index that is passed as a u32.
  void Read(std::span<const References> arguments, bool is_entry_point);

  Value ValueOf(Word id) override;

 private:
  static constexpr uint32_t kTexelMember = 1;  // In the result of a sparse image op.

  // Where an id got a value. A block that is read twice defines its ids twice.
  struct Definition {
    Value value;
    ir::BlockId block;
    InstId after;       // The block's last instruction at that time.
    uint32_t time = 0;  // The number of instructions in the function at that time.
  };

  struct Meaning {
    SmallVector<Definition, 1> definitions;  // Those that have not been stored to `variable`.
    Value variable;                          // For a phi, or a value that leaves its block.
    References references;
    uint32_t phi_count = 0;   // For a label.
    bool is_on_path = false;  // For a label: the walk has come through this block.
  };

  // A selection, a switch or a loop that the walk is inside.
  struct Region {
    InstId inst;
    Word merge = 0;
    ir::BlockId block;  // The arm, case, body or continuing block that is being filled.
    bool reaches_merge = false;
    Region* loop = nullptr;       // The innermost loop, which may be this region.
    Region* breakable = nullptr;  // The innermost loop or switch.

    Value leaves_loop;  // For a switch: a var that says to leave the loop around it too.

    // For a loop.
    Word header = 0;
    Word continue_target = 0;
    bool reaches_continue = false;
    bool is_continuing = false;
    bool may_be_killed = false;
    uint32_t first_continue = UINT32_MAX;  // The time of its first `continue` statement.
  };

  // A branch from one block to another.
  struct Edge {
    Word from = 0;
    Word to = 0;
    // The condition of the branch, if it has one, and its value on this edge.
    Word condition = 0;
    bool holds = false;
  };

  // function_reader.cc
  bool IsOwn(const Instruction& inst) const {
    return inst.index > definition_.index && inst.index < definition_.last;
  }
  Meaning& MeaningOf(const Instruction& inst) { return meanings_[inst.index - definition_.index]; }
  Value NewVariable(TypeId type, Word named_after, Value initial = {});
  Value VariableOfPhi(const Instruction& phi);
  Value ThroughVariable(const Instruction& definition, Meaning& meaning);
  void Define(Value value);
  size_t DeclareParameters(std::span<const References> arguments);
  void Translate(const Instruction& current);
  Value TranslateValue();
  bool TakesSparseTexel() const;
  void TranslateCall();
  Value PointerArgument(Word id);
  References ReferenceArgument(Word id, ValueList& operands);
  Instance Instantiate(const Instruction& callee, std::span<const References> arguments);

  // references.cc
  bool IsReferenceType(Word type);
  References ReferencesOf(Word id);
  Reference PointerOf(Word id);
  void DefineReferences(References references);
  void DeclareLocal();
  void Descend(Reference& reference, Reference::Step step);
  Value IndexOf(const Reference::Step& step) { return step.value ? step.value : ValueOf(step.id); }
  Place PlaceOf(const Reference& reference, size_t element, bool is_volatile);
  Value WithPlace(const Reference& reference, bool is_volatile,
                  absl::FunctionRef<Value(const Place&)> use);
  Value LoadThrough(const Reference& reference, bool is_volatile);
  void StoreThrough(const Reference& reference, Value value, bool is_volatile);
  bool TranslateMemory();
  Value WithDescriptor(const Reference& handle, absl::FunctionRef<Value(size_t element)> use);
  Value TranslateImage();
  void TranslateSparseImage();

  // control_flow.cc
  void FindPhis();
  const Instruction& BlockOf(Word label);
  Op KindOf(const Region& region) const { return function().op(region.inst); }
  bool IsDirectlyIn(const Region& region) const { return position().block == region.block; }
  void Fill(ir::BlockId block, absl::FunctionRef<void()> fill);
  Word Inside(Region& region, absl::FunctionRef<void()> fill);
  void Walk(Word label, bool enters_loop = false);
  Word ReadBlock(const Instruction& label);
  Word Take(const Edge& edge);
  bool HasPhis(Word label) { return MeaningOf(BlockOf(label)).phi_count != 0; }
  bool IsJump(Word label) const;
  bool Leave(Word label);
  void BreakOutOfLoop();
  Word ReadLoop(const Instruction& header, const Instruction& merge);
  Word ReadSwitch(Word from, Word merge);
  Word ReadConditional(Word from, std::optional<Word> merge);
  void ReadBackEdge(Value condition, const Edge& again, const Edge& out);
  void Return(Value value);
  void ReturnAnything();
  void Kill();
  void ReturnIfKilled();

  const Instruction& definition_;
  uint32_t family_;
  bool is_entry_point_ = false;
  bool may_kill_ = false;
  std::vector<Meaning> meanings_;  // By the index of the instruction, from the function's start.
  std::vector<InstId> variables_;  // Those that NewVariable made.
  // For each edge, the phis at its end and the ids that they take.
  std::map<std::pair<Word, Word>, std::vector<std::pair<const Instruction*, Word>>> copies_;
  // A definition is visible if its time is less than this number for its block.
  IdMap<ir::BlockId, uint32_t> visible_before_;
  Addresses addresses_{*this};
  Region* innermost_ = nullptr;
  uint32_t continuing_depth_ = 0;  // How many continuing blocks the walk is inside.
};

}  // namespace refract::spirv_reader
