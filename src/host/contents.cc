#include "host/contents.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "host/errors.h"
#include "host/text.h"
#include "host/value_list.h"
#include "platform/files.h"

namespace refract::host {

std::string Contents::ToString() const {
  std::string text;
  for (size_t position = 0; position < scalar_count(); ++position) {
    Append(text, position == 0 ? "" : ", ", (*this)[position].ToString());
  }
  return text;
}

Contents ParseContents(std::string_view text, Layout layout, const std::string& folder,
                       size_t max_size) {
  const auto zeros = [&](size_t size) {
    if (const size_t least = std::max<size_t>(layout.MinimumSize(), 1); size < least) {
      throw UsageError(Concat("its type needs ", least, " bytes, but it has ", size));
    }
    if (size > max_size) {
      throw runtime::Unsupported(
          Concat("a buffer of ", size, " bytes is past the device's limit of ", max_size));
    }
    return runtime::Bytes(size);
  };

  runtime::Bytes bytes;
  if (Consume(text, "zeros:")) {
    bytes = zeros(layout.SizeWithElements(ParseCount(text)));
  } else if (Consume(text, "@")) {
    const std::string file = platform::ReadFile(platform::JoinPath(folder, std::string(text)));
    bytes = zeros(file.size());
    std::ranges::copy(std::as_bytes(std::span(file)), bytes.begin());
  } else {
    const ValueList list = ParseValueList(text);
    if (list.open_ended) throw UsageError("'...' can end only an expected value");
    bytes = zeros(layout.SizeWithScalars(list.values.size()));
    for (size_t position = 0; position < list.values.size(); ++position) {
      const Layout::Place place = layout.Locate(position);
      list.values[position].As(place.type).Store(std::span(bytes).subspan(place.offset));
    }
  }
  return {std::move(layout), std::move(bytes)};
}

}  // namespace refract::host
