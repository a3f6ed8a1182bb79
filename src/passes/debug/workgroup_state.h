#pragma once

#include "passes/debug/report_buffer.h"

namespace refract::passes::debug {

// Divides the shadow memory that the host gives, and knows where an invocation is in the launch.
//
// Shadow memory is a run of zeros in the buffer. Each buffer that the program can write gets a cell
// there for each of its granules. A granule is as large as the smallest scalar that the program
// reads or writes. Each workgroup then gets a region, which starts with words for the checks of
// barriers and goes on with cells for its workgroup memory. What does not fit is left unchecked.
class WorkgroupState {
 public:
  // The lanes of the vector that Grid returns. Invocations are numbered workgroup by workgroup.
  enum Lane : uint8_t { kSelf, kLaunchSize, kFirstOfWorkgroup, kWorkgroupSize };

  WorkgroupState(ReportBuffer& buffer, uint32_t granule);

  uint32_t granule() const { return granule_; }
  Value Grid(Builder& builder) const { return builder.Load(grid_); }
  // The first word of the workgroup's region, or 0 if it has none.
  Value Region(Builder& builder) const { return builder.Load(region_); }
  // The words of shadow that stand for that many bytes.
  Value WordsFor(Builder& builder, Value bytes) const;

  // Call these at the start of a compute entry point, in this order. AllocateBuffer returns the
  // first word of the buffer's cells, or 0. `words` is what the region needs for its cells.
  void BeginEntryPoint(Builder& builder);
  Value AllocateBuffer(Builder& builder, Value bytes);
  void AllocateRegion(Builder& builder, Value words);

 private:
  void NoteShortage(Builder& builder, Value fits);

  ReportBuffer& buffer_;
  uint32_t granule_;
  Value grid_, region_;
  Value next_, end_, workgroup_;  // Values of the current entry point.
};

}  // namespace refract::passes::debug
