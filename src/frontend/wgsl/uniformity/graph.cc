#include "frontend/wgsl/uniformity/graph.h"
#include "base/work.h"

namespace refract::wgsl {

NodeId UniformityGraph::Add(const Node& node, std::initializer_list<NodeId> dependencies) {
  const NodeId id = entries_.Add({node});
  CountWork(id.index());
  for (const NodeId dependency : dependencies) Connect(id, dependency);
  return id;
}

void UniformityGraph::Connect(NodeId from, NodeId to) {
  if (to) entries_[from].first_edge = edges_.Add({to, entries_[from].first_edge});
}

NodeId UniformityGraph::Both(NodeId a, NodeId b) {
  if (!a || a == b) return b;
  return b ? Add({}, {a, b}) : a;
}

const std::vector<NodeId>& UniformityGraph::Search(NodeId start) {
  found_.clear();
  const auto find = [&](NodeId id, NodeId from) {
    Entry& entry = entries_[id];
    if (entry.is_found) return;
    entry.is_found = true;
    entry.found_from = from;
    found_.push_back(id);
  };
  if (start) find(start, {});
  for (size_t next = 0; next < found_.size();) {
    const NodeId from = found_[next++];
    for (EdgeId edge = entries_[from].first_edge; edge; edge = edges_[edge].next) {
      find(edges_[edge].to, from);
    }
  }
  return found_;
}

}  // namespace refract::wgsl
