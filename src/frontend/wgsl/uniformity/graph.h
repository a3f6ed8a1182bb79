#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "base/id.h"
#include "base/names.h"
#include "base/span.h"

namespace refract::wgsl {

using NodeId = Id<struct Node>;

// A value, or the control flow at some point. An absent NodeId is one that is always uniform.
struct Node {
  enum class Kind : uint8_t {
    kPlain,
    // What the caller decides. `parameter` says which.
    kCallSite,
    kParameter,
    kParameterContents,
    // Steps that are worth showing to the user.
    kBranch,
    kNamedValue,
    kAssignment,
    kCallResult,
    // Non-uniform in themselves.
    kInput,
    kMutableMemory,
    kCollectiveResult,
    kCallSideEffect,
  };

  Kind kind = Kind::kPlain;
  Span span;
  Name name;
  uint32_t parameter = 0;

  bool is_source() const { return kind >= Kind::kInput; }
};

// An edge says that one node is uniform only if the other is.
class UniformityGraph {
 public:
  NodeId Add(const Node& node, std::initializer_list<NodeId> dependencies = {});
  void Connect(NodeId from, NodeId to);
  // Uniform if both are. It adds a node only if neither will do.
  NodeId Both(NodeId a, NodeId b);
  const Node& operator[](NodeId id) const { return entries_[id].node; }

  // The nodes that `start` depends on, itself included and the nearest first, less those that were
  // found since the last Forget. The list lasts until the next search.
  const std::vector<NodeId>& Search(NodeId start);
  void Forget() { ++epoch_; }
  // The node before this one on the way from a search's start.
  NodeId FoundFrom(NodeId id) const { return entries_[id].found_from; }

 private:
  struct Edge;
  using EdgeId = Id<Edge>;
  struct Edge {
    NodeId to;
    EdgeId next;
  };
  struct Entry {
    Node node;
    EdgeId first_edge;
    NodeId found_from;
    uint32_t found_in = 0;  // An epoch.
  };

  Arena<Entry, NodeId> entries_;
  Arena<Edge> edges_;
  std::vector<NodeId> found_;
  uint32_t epoch_ = 1;
};

}  // namespace refract::wgsl
