#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "host/data_file.h"
#include "host/layout.h"
#include "runtime/device.h"

namespace refract::host {

// The bytes of a resource, and the layout that gives them types.
struct Contents {
  Layout layout;
  runtime::Bytes bytes;
  std::optional<runtime::TextureDescription> texture;  // Set if the bytes are texels.

  size_t scalar_count() const { return layout.ScalarsIn(bytes.size()); }
  Scalar operator[](size_t position) const { return layout.Load(bytes, position); }
  std::string_view raw() const {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }
  // Formats the contents as a list that ParseContents reads back to the same values.
  std::string ToString() const;
};

// Makes contents from a list, "zeros:COUNT", "random:..." or "@FILE". Throws a UsageError if they
// do not fit the layout, or would exceed `max_size` bytes. A relative FILE is looked for in
// `folder`.
Contents ParseContents(std::string_view text, const Layout& layout, const std::string& folder,
                       size_t max_size);
// Like ParseContents, for a file that has already been read.
Contents ContentsOfFile(const DataFile& file, const Layout& layout, size_t max_size);

}  // namespace refract::host
