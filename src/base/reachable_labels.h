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
  void Add(NodeId id, std::span<const Label> labels, std::span<const NodeId> successors) {
    new_labels_.assign(labels.begin(), labels.end());
    new_links_.clear();
    for (const NodeId successor : successors) {
      const Node next = nodes_.Get(successor);
      if (next.labels.size + next.links.size > kMostAbsorbed) {
        new_links_.push_back(successor);
      } else {
        Append(new_labels_, labels_, next.labels);
        Append(new_links_, links_, next.links);
      }
    }
    nodes_[id] = {Store(new_labels_, labels_), Store(new_links_, links_)};
  }

  // Returns the labels that `root` reaches, in ascending order.
  std::vector<Label> From(NodeId root) {
    ++search_;
    std::vector<Label> labels;
    std::vector<NodeId> pending;
    Append(labels, labels_, nodes_[root].labels);
    Append(pending, links_, nodes_[root].links);
    if (pending.empty()) return labels;
    while (!pending.empty()) {
      Node& node = nodes_[pending.back()];
      pending.pop_back();
      if (std::exchange(node.seen_in, search_) == search_) continue;
      Append(labels, labels_, node.labels);
      Append(pending, links_, node.links);
    }
    SortUnique(labels);
    return labels;
  }

 private:
  static constexpr size_t kMostAbsorbed = 64;

  // A part of labels_ or of links_. All nodes share those two, so that a node allocates nothing.
  struct Range {
    uint32_t first = 0;
    uint32_t size = 0;
  };
  struct Node {
    Range labels, links;
    uint32_t seen_in = 0;
  };

  template <typename T>
  static void Append(std::vector<T>& list, const std::vector<T>& shared, Range range) {
    if (range.size == 0) return;
    const auto first = shared.begin() + range.first;
    list.insert(list.end(), first, first + range.size);
  }

  template <typename T>
  static Range Store(std::vector<T>& list, std::vector<T>& shared) {
    if (list.empty()) return {};
    SortUnique(list);
    const Range range = {static_cast<uint32_t>(shared.size()), static_cast<uint32_t>(list.size())};
    shared.reserve(kMostAbsorbed);
    Append(shared, list, {0, range.size});
    return range;
  }

  IdMap<NodeId, Node> nodes_;
  std::vector<Label> labels_, new_labels_;
  std::vector<NodeId> links_, new_links_;
  uint32_t search_ = 0;
};

}  // namespace refract
