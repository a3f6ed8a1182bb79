#include "host/saved_file.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "base/concat.h"
#include "host/errors.h"
#include "host/numpy_array.h"
#include "host/picture_texels.h"
#include "platform/files.h"

namespace refract::host {
namespace {

// Each array element gets a row. If other members precede the array, the rows would not line up, so
// each scalar gets a row instead.
size_t RowLength(const Contents& contents) {
  const size_t element = std::max<size_t>(contents.layout.element_scalars(), 1);
  const bool is_whole_type = contents.layout.ScalarsIn(contents.layout.MinimumSize()) == element;
  return is_whole_type ? element : 1;
}

std::string ToTable(const Contents& contents, char separator) {
  const size_t row = RowLength(contents);
  const size_t count = contents.scalar_count();
  std::string text;
  for (size_t at = 0; at < count; ++at) {
    Append(text, contents[at].ToString(), (at + 1) % row == 0 ? '\n' : separator);
  }
  return text;
}

std::string ToNumpyArray(const Contents& contents) {
  const ScalarType type = contents[0].type;
  const size_t width = InfoOf(type).bits / 8;
  const size_t count = contents.scalar_count();
  std::string data(count * width, '\0');
  for (size_t at = 0; at < count; ++at) {
    const Scalar value = contents[at];
    if (value.type != type) {
      throw UsageError(Concat("a .npy file holds values of one type, but these are ",
                              InfoOf(type).name, " and ", InfoOf(value.type).name, "; use .csv"));
    }
    value.Store(std::as_writable_bytes(std::span(data)).subspan(at * width));
  }
  const size_t row = RowLength(contents);
  std::vector<size_t> shape = {count / row};
  if (row > 1) shape.push_back(row);
  return EncodeNumpyArray(type, shape, data);
}

}  // namespace

std::string EncodeForFile(const Contents& contents, const std::string& path) {
  const std::string extension = platform::LowerCaseExtensionOf(path);
  if (extension == ".png") return EncodePng(ToPicture(contents));
  if (extension == ".npy") return ToNumpyArray(contents);
  if (extension == ".csv") return ToTable(contents, ',');
  if (extension == ".tsv") return ToTable(contents, '\t');
  return std::string(contents.raw());
}

}  // namespace refract::host
