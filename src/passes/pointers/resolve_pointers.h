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

struct PointerOptions {
  FeatureSet features = FeatureSet::All();
  // Whether any kernel of the program can be given device addresses. If none can, all kernels use
  // the same tag for the program-scope variables, so pointers among those variables stay valid
  // between launches.
  bool has_device_addresses = true;
  // How many instructions the module may grow by as functions are specialised.
  uint32_t budget = 200'000;
  // Whether the host promises that no two buffers of a launch overlap.
  bool has_disjoint_buffers = false;
  // Whether a buffer can be declared again with another type, at the same binding.
  bool can_rebind_buffers = true;
};

// The kernels and tables that need real device addresses, because a root and an offset would behave
// differently.
struct AddressNeeds {
  struct Cause {
    Span span;
    std::string_view reason;
  };

  std::vector<std::optional<Cause>> kernels;  // For each entry point, the first cause.
  std::set<ir::GlobalId> tables;              // Constant variables whose addresses escape.
};

// Vulkan's logical addressing has only typed access paths into variables, but C computes with
// pointers. This pass represents a raw pointer as a root, which is a variable or a buffer, and a
// byte offset. Whatever is known of those at compile time costs nothing at run time. If several
// roots are possible, the pointer carries a tag, and each access branches on it. A function is
// copied for each combination of its arguments' roots.
//
//   Before:  %first: ptr<storage, f32> = access @data, 0u
//            %p: ptr<storage, f32> = offset %first, %i
//            %x: f32 = load %p
//
//   After:   %p: ptr<storage, f32> = access @data, %i
//            %x: f32 = load %p
//
// A root keeps its type if every access to it has a typed path, and otherwise becomes an array of
// words. A local that another function reaches through a raw pointer moves to the private space.
// If the program can tell whether a buffer is null, or is the same as another, the tag of that
// buffer comes from a hidden variable.
//
// Requires:   the module is pruned; kernels' pointer parameters have become globals.
// Guarantees: every pointer is a typed access path; no value is or holds a union or a pointer;
//             nothing is in the constant or generic space; buffers hold narrow types only as the
//             features allow; a narrow store to shared words is atomic; the module is pruned.
//
// docs/pointers.md explains the algorithm. Its parts are in pointers/: start with points_to.h,
// which analyses the module, and then read instance_writer.h, which rewrites it.
class PointerResolver {
 public:
  // Analyses the module, which must not change afterwards.
  PointerResolver(ir::Module& module, const PointerOptions& options);
  ~PointerResolver();

  // If anything needs device addresses, the caller should provide them and then analyse again.
  AddressNeeds FindAddressNeeds();
  void Rewrite();

 private:
  struct Analysis;

  ir::Module& module_;
  std::unique_ptr<Analysis> analysis_;
};

}  // namespace refract::passes
