#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/id.h"
#include "base/sort_unique.h"

namespace refract {

// Finds the labels that a node of an acyclic graph can reach. In a call graph, for example, the
// labels are the globals that a function uses, directly or through its callees.
//
// A full search from each of many roots would take quadratic time, and so would storing the full
// answer at every node. So a node copies the labels and links of each successor that has few of
// them, and keeps only a link to each larger successor.
template <typename NodeId, typename Label>
class ReachableLabels {
 public:
  // Adds a node. Its successors must have been added already.
  void Add(NodeId id, std::vector<Label> labels, std::span<const NodeId> successors) {
    Node node = {.labels = std::move(labels)};
    for (const NodeId successor : successors) {
      const Node& next = nodes_[successor];
      if (next.labels.size() + next.links.size() > kMostAbsorbed) {
        node.links.push_back(successor);
      } else {
        Append(node.labels, next.labels);
        Append(node.links, next.links);
      }
    }
    SortUnique(node.labels);
    SortUnique(node.links);
    nodes_[id] = std::move(node);
  }

  // Returns the labels that `root` reaches, in ascending order.
  std::vector<Label> From(NodeId root) {
    ++search_;
    std::vector<Label> labels = nodes_[root].labels;
    for (std::vector<NodeId> pending = nodes_[root].links; !pending.empty();) {
      Node& node = nodes_[pending.back()];
      pending.pop_back();
      if (std::exchange(node.seen_in, search_) == search_) continue;
      Append(labels, node.labels);
      Append(pending, node.links);
    }
    SortUnique(labels);
    return labels;
  }

 private:
  static constexpr size_t kMostAbsorbed = 64;

  struct Node {
    std::vector<Label> labels;
    std::vector<NodeId> links;
    uint32_t seen_in = 0;
  };

  template <typename T>
  static void Append(std::vector<T>& list, const std::vector<T>& more) {
    list.insert(list.end(), more.begin(), more.end());
  }

  IdMap<NodeId, Node> nodes_;
  uint32_t search_ = 0;
};

}  // namespace refract
