#include "host/data_file.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/concat.h"
#include "base/encoding.h"
#include "host/errors.h"
#include "host/picture.h"
#include "host/text.h"
#include "host/text_list.h"
#include "platform/files.h"

namespace refract::host {
namespace {

constexpr auto kRawExtensions = std::to_array<std::string_view>({".bin", ".raw"});
constexpr auto kTableExtensions = std::to_array<std::string_view>({".csv", ".tsv"});
constexpr auto kTextExtensions =
    std::to_array<std::string_view>({".txt", ".text", ".list", ".json"});
// These formats are compressed or have headers, so their raw bytes are not the values that they
// hold.
constexpr auto kEncodedExtensions = std::to_array<std::string_view>(
    {".bmp", ".exr", ".gif", ".gz",  ".h5",   ".jpeg", ".jpg",  ".mat", ".npz",  ".ods",
     ".pgm", ".ppm", ".pt",  ".tif", ".tiff", ".wav",  ".webp", ".xls", ".xlsx", ".zip"});

// Refuses an array whose rows do not line up with the buffer's elements. For example, a shape of
// (n, 4) for an array of vec3 would shift every element after the first.
void RequireWholeRows(const NumpyArray& array, const Layout& layout) {
  const size_t row = array.row_length();
  const size_t element = layout.element_scalars();
  if (row == 0 || element == 0 || row % element == 0 || element % row == 0) return;
  throw UsageError(Concat("its rows have ", row, " values, but an element holds ", element));
}

// Raw 16-bit values can look like UTF-16, so we also require a byte-order mark or a text file's
// extension.
bool IsUtf16List(std::string_view file, bool is_named_as_text) {
  if (!IsUtf16(file)) return false;
  const bool has_mark = Consume(file, "\xFF\xFE") || Consume(file, "\xFE\xFF");
  if (is_named_as_text && has_mark) return true;
  std::string narrowed(file);
  std::erase(narrowed, '\0');
  return (is_named_as_text || has_mark) && StartsAsList(narrowed);
}

DataFile Interpret(std::string file, const std::string& extension, const Layout& layout) {
  const auto is_one_of = [&](const auto& extensions) {
    return std::ranges::count(extensions, extension) != 0;
  };
  if (HasNumpySignature(file) || extension == ".npy") {
    NumpyArray array(std::move(file));
    RequireWholeRows(array, layout);
    return array;
  }
  if (is_one_of(kRawExtensions)) return file;
  if (HasPngSignature(file) || extension == ".png") {
    throw UsageError("it is a picture, which only a texture can take");
  }
  // A kernel that takes bytes may be meant to process text or to decode a file, so it may take the
  // raw bytes of any file.
  const bool takes_bytes = layout.HoldsOnlyBytes();
  if (is_one_of(kEncodedExtensions) && !takes_bytes) {
    throw UsageError(Concat("a ", extension, " file is not supported; use .npy, .csv or .bin"));
  }
  const bool is_table = is_one_of(kTableExtensions);
  const bool is_named_as_text = is_table || is_one_of(kTextExtensions);
  if (takes_bytes && !is_named_as_text) return file;
  if (IsUtf16List(file, is_named_as_text)) throw UsageError(std::string(kUtf16Message));
  const bool must_be_list = is_table || (is_named_as_text && IsText(file)) || IsSurelyText(file);
  if ((must_be_list && !takes_bytes) || StartsAsList(file)) return ParseTextList(file, is_table);
  return file;
}

}  // namespace

std::optional<std::string> FileOfInput(std::string_view input) {
  const size_t mark = input.find('@');
  if (mark == std::string_view::npos) return std::nullopt;
  return std::string(input.substr(mark + 1));
}

DataFile ReadDataFile(std::string_view input, const std::string& folder, const Layout& layout) {
  const std::string path = platform::JoinPath(folder, *FileOfInput(input));
  std::string file = platform::ReadFile(path);
  if (input.starts_with("raw:")) return file;
  try {
    return Interpret(std::move(file), platform::LowerCaseExtensionOf(path), layout);
  } catch (const UsageError& error) {
    throw UsageError(Concat("cannot read values from '", path, "': ", error.what(),
                            " (raw:@FILE takes a file's bytes as they are)"));
  }
}

}  // namespace refract::host
