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
  struct Edge;
  using EdgeId = Id<Edge>;
  struct Edge {
    NodeId to;
    EdgeId next;  // From the same node.
  };

  void Reserve(size_t nodes) {
    entries_.Reserve(nodes);
    edges_.Reserve(2 * nodes);
  }
  NodeId Add(const Node& node, std::initializer_list<NodeId> dependencies = {});
  void Connect(NodeId from, NodeId to);
  // Uniform if both are. It adds a node only if neither will do.
  NodeId Both(NodeId a, NodeId b);
  const Node& operator[](NodeId id) const { return entries_[id].node; }
  EdgeId FirstEdge(NodeId id) const { return entries_[id].first_edge; }
  Edge operator[](EdgeId id) const { return edges_[id]; }

  // The nodes that `start` depends on, itself included and the nearest first, less those that an
  // earlier search found. The list lasts until the next search.
  const std::vector<NodeId>& Search(NodeId start);
  // The node before this one on the way from a search's start.
  NodeId FoundFrom(NodeId id) const { return entries_[id].found_from; }

 private:
  struct Entry {
    Node node;
    EdgeId first_edge;
    NodeId found_from;
    bool is_found = false;
  };

  Arena<Entry, NodeId> entries_;
  Arena<Edge> edges_;
  std::vector<NodeId> found_;
};

}  // namespace refract::wgsl
