// A cache on disk, which any number of processes may share.
//
// An entry is one file, which is replaced atomically and has a checksum. One that is damaged counts
// as absent. Nothing here fails: without a usable folder, the cache is simply empty.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace refract::icd {

class CacheEntry {
 public:
  // The key must include everything that the contents depend on. The constructor adds the device
  // and the build of Refract.
  CacheEntry(std::initializer_list<std::string_view> key);

  std::optional<std::string> Read() const;
  void Write(const std::string& contents) const;

 private:
  std::string name_;  // A hash of the key.
  std::string path_;  // Empty if the cache is off.
};

}  // namespace refract::icd
