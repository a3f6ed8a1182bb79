#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <vector>

#include "icd/binary.h"
#include "icd/disk_cache.h"
#include "runtime/device.h"

namespace refract::icd {

// A Vulkan pipeline is made for one local size, which OpenCL reveals only at the launch. Programs
// mostly launch as they did last time, so we note their sizes in the cache on disk, and the next
// build of the same code makes those pipelines. For a GPU, a build also guesses some common sizes,
// which helps a program's first run.
class LaunchHistory {
 public:
  explicit LaunchHistory(const Code& code);

  // Makes the pipelines of the earlier launches and the guesses, on all cores.
  void Prepare(runtime::Program& program) const;
  // Records a launch. Two threads must not call this at once.
  void Note(size_t kernel, const runtime::Launch& launch);

 private:
  // What a pipeline depends on.
  struct Shape {
    uint64_t kernel = 0;
    runtime::Extent workgroup_size = {};
    std::vector<uint64_t> local_bytes;  // For each argument; 0 unless it is local memory.

    friend auto operator<=>(const Shape&, const Shape&) = default;
    template <typename Archive>
    void serialize(Archive& archive) {
      archive(kernel, workgroup_size, local_bytes);
    }
  };

  void Guess(const Code& code);

  CacheEntry entry_;
  std::vector<Shape> guesses_;  // None of them is in stored_.
  std::vector<Shape> stored_;   // The oldest shape comes first.
  std::set<Shape> seen_;        // Every shape that is in those lists, or has been dropped.
};

}  // namespace refract::icd
