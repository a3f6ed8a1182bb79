#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "base/id.h"
#include "base/names.h"
#include "base/span.h"

namespace refract::wgsl {

using NodeId = Id<struct Node>;

// A node stands for a value, or for the control flow at some point. An absent NodeId stands for
// something that is always uniform.
struct Node {
  enum class Kind : uint8_t {
    kPlain,
    // These are uniform or not depending on the caller. `parameter` gives the parameter's index.
    kCallSite,
    kParameter,
    kParameterContents,
    // Steps that are worth showing to the user.
    kBranch,
    kNamedValue,
    kAssignment,
    kCallResult,
    // These are sources of non-uniformity.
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

// An edge from A to B says that A is uniform only if B is.
class UniformityGraph {
 public:
  struct Edge;
  using EdgeId = Id<Edge>;
  struct Edge {
    NodeId to;
    EdgeId next;  // The next edge from the same node.
  };

  void Reserve(size_t nodes) {
    entries_.Reserve(nodes);
    edges_.Reserve(2 * nodes);
  }
  NodeId Add(const Node& node, std::initializer_list<NodeId> dependencies = {});
  void Connect(NodeId from, NodeId to);
  // Returns a node that is uniform if both `a` and `b` are. It reuses one of them if it can.
  NodeId Both(NodeId a, NodeId b);
  const Node& operator[](NodeId id) const { return entries_[id].node; }
  EdgeId FirstEdge(NodeId id) const { return entries_[id].first_edge; }
  Edge operator[](EdgeId id) const { return edges_[id]; }

  // Searches breadth first for the nodes that `start` depends on, including itself. Nodes that an
  // earlier search found are skipped. The list is valid until the next search.
  const std::vector<NodeId>& Search(NodeId start);
  // Returns the node from which a search reached this one.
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
