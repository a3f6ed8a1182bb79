#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/source_set.h"
#include "refract/options.h"

namespace refract::wesl {

// The files that WESL can read: those of the host's reader if there is one, or else the disk's.
class Files {
 public:
  explicit Files(FileReader reader) : reader_(std::move(reader)) {}

  // Adds the file to `sources`. Returns null if it does not exist, and throws a Refusal if it
  // cannot be read.
  const SourceFile* Read(const std::string& path, SourceSet& sources);
  // Adds text that is already in memory.
  const SourceFile& Add(std::string name, std::string_view text, SourceSet& sources);
  // From now on no file exists, and the host's reader is not called.
  void Close();

  // Returns a key that is equal for all paths to one folder.
  std::string Identify(const std::string& folder);
  // Returns nothing at the top. For a reader, that is where a relative path starts.
  std::optional<std::string> ParentOf(const std::string& folder);
  // Returns the names of the folders that lead down from `outer` to `inner`, if it is inside.
  std::optional<std::vector<std::string>> Descent(const std::string& outer,
                                                  const std::string& inner);

  const std::vector<std::string>& paths_read() const { return paths_read_; }

 private:
  std::optional<std::string> ReadText(const std::string& path) const;

  FileReader reader_;
  std::vector<std::string> paths_read_;
  std::map<std::string, std::string> identities_;  // Each costs the disk a call for every name.
  uint64_t bytes_ = 0;
};

}  // namespace refract::wesl
