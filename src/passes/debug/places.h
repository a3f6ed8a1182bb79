#pragma once

#include "passes/debug/uses.h"
#include "passes/debug/workgroup_state.h"

namespace refract::passes::debug {

// Where a pointer points. Each member is a u32.
struct Place {
  // Tags in `shadow`. With neither, the memory is a buffer.
  static constexpr uint32_t kWorkgroupTag = 1U << 31;
  static constexpr uint32_t kPrivateTag = 1U << 30;
  static constexpr uint32_t kUntagged = kPrivateTag - 1;

  static Place Unpack(Builder& builder, Value vector);
  Value Pack(Builder& builder) const;

  Value offset;  // In bytes, from the start of the variable or buffer.
  Value size;    // Of the variable or buffer, or kUnknownSize if we have lost track of the pointer.
  Value shadow;  // Its first cell or, for a private variable, its first bit. 0 if it has none.
  Value name;
};

// Computes a Place beside each pointer, and carries it through calls, branches and local variables.
// The Place is unknown if the pointer came from an integer or from other memory. Kernels need one
// for every pointer, and shaders only for pointers to the memory that invocations share.
class Places {
 public:
  Places(ReportBuffer& buffer, WorkgroupState& state);

  bool IsTracked(TypeId type) const;
  // Gives a function that is no entry point a further parameter for each pointer.
  void BeginFunction(Builder& builder);
  // `globals` are the ones that the entry point uses.
  void BeginEntryPoint(Builder& builder, const ir::EntryPoint& entry,
                       std::span<const GlobalId> globals);

  // Call this for each instruction in program order, with the builder before it. A call must be of
  // a function that BeginFunction has seen.
  void Follow(Builder& builder, InstId inst, const Uses& uses);
  void SetShadow(InstId pointer, Value shadow) { places_[pointer].shadow = shadow; }
  Place Of(Builder& builder, Value pointer);

 private:
  Place Unknown() const;
  Place Whole(Name name, Value size, Value shadow);
  Place OfGlobal(Builder& builder, GlobalId id);
  Place Derive(Builder& builder, InstId inst);
  Value CompanionOfVar(const ir::Function& function, Value pointer) const;
  Value InRegion(Builder& builder, Value words) const;
  Value SizeOf(Builder& builder, GlobalId buffer) const;

  ReportBuffer& buffer_;
  WorkgroupState& state_;
  ir::Module& module_;
  TypeId packed_;
  Value returned_;  // The variable in which a function leaves the Place of its result.
  IdMap<GlobalId, Value> buffer_shadows_;  // The variable that holds a shader's buffer's `shadow`.
  IdMap<GlobalId, Value> region_offsets_;
  Value region_words_;
  // These two describe the current function.
  IdMap<InstId, Place> places_;
  IdMap<InstId, Value> companions_;  // For a var or an `if`, the var that holds its Place.
};

}  // namespace refract::passes::debug
