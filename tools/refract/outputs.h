#pragma once

#include <list>
#include <string>
#include <string_view>

#include "platform/files.h"

namespace refract::tool {

// The files that one command writes. If one of them cannot be written, none is changed.
class Outputs {
 public:
  // "-" is standard output.
  void Add(const std::string& path, std::string_view bytes) {
    if (path == "-") {
      printed_ += bytes;
    } else {
      files_.emplace_back(path, bytes);
    }
  }

  void Commit() {
    platform::WriteStandardOutput(printed_);
    for (platform::StagedFile& file : files_) file.Commit();
  }

 private:
  std::string printed_;
  std::list<platform::StagedFile> files_;
};

}  // namespace refract::tool
