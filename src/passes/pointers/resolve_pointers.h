#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "ir/module.h"
#include "refract/options.h"

namespace refract::passes {

// Two buffers may be one, or null. Where the program could tell, the entry point must start by
// setting `variable`: to 0 for null, or else to a small number that only its aliases share.
struct BufferIdentity {
  ir::GlobalId buffer;  // As it was before the pass.
  ir::GlobalId variable;
};

struct PointerOptions {
  FeatureSet features = FeatureSet::All();
  // Whether any kernel of the program can be given device addresses. If none can, all of them agree
  // on a tag for the program's variables, and so pointers among those last between launches.
  bool has_device_addresses = true;
  // How many instructions the module may grow by as functions are specialised.
  uint32_t budget = 200'000;
};

// Where a root and an offset would not behave as a real address does.
struct AddressNeeds {
  struct Cause {
    Span span;
    std::string_view reason;
  };

  std::vector<std::optional<Cause>> kernels;  // For each entry point, the first cause.
  std::set<ir::GlobalId> tables;              // Constant variables whose addresses escape.
};

// Logical addressing has only typed paths into variables, while C computes with pointers. Here a
// raw pointer becomes a root, which is a variable or a buffer, and a byte offset. Whatever is known
// of those at compile time costs nothing; where several roots are possible, the pointer carries a
// tag and each access branches on it. Functions are specialised by their arguments' roots.
//
//   Before:  %first: ptr<storage, f32> = access @data, 0u
//            %p: ptr<storage, f32> = offset %first, %i
//            %x: f32 = load %p
//
//   After:   %p: ptr<storage, f32> = access @data, %i
//            %x: f32 = load %p
//
// A root keeps its type if every access to it has a typed path, and becomes words if not. A local
// that another function reaches through a raw pointer moves to the private space.
//
// Requires:   the module is pruned; kernels' pointer parameters have become globals.
// Guarantees: every pointer is a typed access path; no value is or holds a union or a pointer;
//             nothing is in the constant or generic space; buffers hold narrow types only as the
//             features allow; a narrow store to shared words is atomic; the module is pruned.
//
// docs/pointers.md explains the algorithm.
class PointerResolver {
 public:
  // Analyses the module, which must not change afterwards.
  PointerResolver(ir::Module& module, const PointerOptions& options);
  ~PointerResolver();

  // The caller should give those kernels and tables device addresses, and then analyse again.
  AddressNeeds FindAddressNeeds();
  std::vector<BufferIdentity> Rewrite();

 private:
  struct Analysis;

  ir::Module& module_;
  std::unique_ptr<Analysis> analysis_;
};

}  // namespace refract::passes
