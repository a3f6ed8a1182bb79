#include "host/contents.h"

#include <algorithm>
#include <span>
#include <variant>

#include "base/concat.h"
#include "host/errors.h"
#include "host/random_values.h"
#include "host/text.h"
#include "host/value_list.h"

namespace refract::host {
namespace {

Contents Zeros(size_t size, const Layout& layout, size_t max_size) {
  if (const size_t least = std::max<size_t>(layout.MinimumSize(), 1); size < least) {
    throw UsageError(Concat("its type needs ", least, " bytes, but it has ", size));
  }
  if (size > max_size) {
    throw runtime::Unsupported(
        Concat("a buffer of ", size, " bytes is past the device's limit of ", max_size));
  }
  return {layout, runtime::Bytes(size)};
}

// `scalar_at(position, type)` returns the scalar for a position, where `type` is the layout's type
// at that position.
template <typename ScalarAt>
Contents FromScalars(size_t count, const Layout& layout, size_t max_size,
                     const ScalarAt& scalar_at) {
  Contents contents = Zeros(layout.SizeWithScalars(count), layout, max_size);
  for (size_t position = 0; position < count; ++position) {
    const Layout::Place place = layout.Locate(position);
    scalar_at(position, place.type).Store(std::span(contents.bytes).subspan(place.offset));
  }
  return contents;
}

Contents FromList(const ValueList& list, const Layout& layout, size_t max_size) {
  if (list.open_ended) throw UsageError("'...' can end only an expected value");
  return FromScalars(list.values.size(), layout, max_size,
                     [&](size_t at, ScalarType type) { return list.values[at].As(type); });
}

// Takes "[COUNT:]seed=N[:LOW..HIGH]".
Contents FromRandom(std::string_view text, const Layout& layout, size_t max_size) {
  const bool has_count = text.find(":seed=") != std::string_view::npos;
  const uint32_t elements = has_count ? ParseCount(TakeUntil(text, ':')) : 1;
  RandomValues values(text);
  if (!has_count && layout.is_runtime_sized()) {
    throw UsageError("its length is open, so write random:COUNT:seed=N");
  }
  if (elements == 0) throw UsageError("COUNT must be at least 1");
  return FromScalars(layout.ScalarsIn(layout.SizeWithElements(elements)), layout, max_size,
                     [&](size_t /*at*/, ScalarType type) { return values.Next(type); });
}

}  // namespace

std::string Contents::ToString() const {
  std::string text;
  for (size_t position = 0; position < scalar_count(); ++position) {
    Append(text, position == 0 ? "" : ", ", (*this)[position].ToString());
  }
  return text;
}

Contents ContentsOfFile(const DataFile& file, const Layout& layout, size_t max_size) {
  if (const auto* list = std::get_if<ValueList>(&file)) {
    return FromList(*list, layout, max_size);
  }
  if (const auto* array = std::get_if<NumpyArray>(&file)) {
    return FromScalars(array->size(), layout, max_size,
                       [&](size_t at, ScalarType type) { return Convert((*array)[at], type); });
  }
  const auto& raw = std::get<std::string>(file);
  Contents contents = Zeros(raw.size(), layout, max_size);
  std::ranges::copy(std::as_bytes(std::span(raw)), contents.bytes.begin());
  return contents;
}

Contents ParseContents(std::string_view text, const Layout& layout, const std::string& folder,
                       size_t max_size) {
  if (Consume(text, "zeros:")) {
    return Zeros(layout.SizeWithElements(ParseCount(text)), layout, max_size);
  }
  if (Consume(text, "random:")) return FromRandom(text, layout, max_size);
  if (!IsFileInput(text)) return FromList(ParseValueList(text), layout, max_size);
  const DataFile file = ReadDataFile(text, folder, layout);
  try {
    return ContentsOfFile(file, layout, max_size);
  } catch (const UsageError& error) {
    throw UsageError(Concat("with '", *FileOfInput(text), "', ", error.what()));
  }
}

}  // namespace refract::host
