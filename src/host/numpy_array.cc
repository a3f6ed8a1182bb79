#include "host/numpy_array.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <span>
#include <utility>

#include "base/concat.h"
#include "host/errors.h"
#include "host/text.h"

namespace refract::host {
namespace {

constexpr std::string_view kSignature = "\x93NUMPY";
constexpr int kLatestVersion = 3;

// In the order of enum ScalarType.
constexpr auto kTypeCodes = std::to_array<std::string_view>(
    {"b1", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"});

std::string_view Take(std::string_view& rest, size_t count) {
  if (rest.size() < count) throw UsageError("it is cut short");
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(count);
  return taken;
}

// The header is a Python dictionary. Returns all the text after the key and its colon.
std::string_view ValueOf(std::string_view header, std::string_view key) {
  const size_t colon = header.find(':', header.find(key));
  if (colon == std::string_view::npos) throw UsageError(Concat("its header has no '", key, '\''));
  return Trim(header.substr(colon + 1));
}

}  // namespace

bool HasNumpySignature(std::string_view file) { return file.starts_with(kSignature); }

NumpyArray::NumpyArray(std::string file) {
  std::string_view rest = file;
  if (!Consume(rest, kSignature)) throw UsageError("it does not start as a .npy file does");
  const int version = static_cast<unsigned char>(Take(rest, 2).front());
  if (version < 1 || version > kLatestVersion) {
    throw UsageError(Concat("version ", version, " of the .npy format is not known"));
  }
  const std::string_view length = Take(rest, version == 1 ? 2 : 4);
  const ScalarType length_type = version == 1 ? ScalarType::kU16 : ScalarType::kU32;
  const std::string_view header =
      Take(rest, Scalar::Load(length_type, std::as_bytes(std::span(length))).bits);
  ReadType(ValueOf(header, "descr"));
  is_fortran_order_ = ValueOf(header, "fortran_order").starts_with("True");
  ReadShape(ValueOf(header, "shape"));

  if (rest.size() != WideInteger{size_} * (InfoOf(type_).bits / 8)) {
    throw UsageError(Concat("its ", rest.size(), " bytes of data do not match its shape"));
  }
  file.erase(0, file.size() - rest.size());
  data_ = std::move(file);
}

void NumpyArray::ReadType(std::string_view text) {
  if (text.starts_with('[')) {
    throw UsageError("its dtype is structured; save the members as columns of one type");
  }
  const char quote = Take(text, 1).front();
  const std::string_view dtype = TakeUntil(text, quote);
  is_big_endian_ = dtype.starts_with('>');
  std::string_view code = dtype.substr(dtype.find_first_of("<>|=") == 0 ? 1 : 0);
  if (code == "c8" || code == "c16") {
    parts_ = 2;
    code = code == "c8" ? "f4" : "f8";
  }
  const auto found = std::ranges::find(kTypeCodes, code);
  if (found == kTypeCodes.end()) {
    throw UsageError(
        Concat("its dtype '", dtype, "' is not a bool, an integer or a float of up to 64 bits"));
  }
  type_ = static_cast<ScalarType>(found - kTypeCodes.begin());
}

void NumpyArray::ReadShape(std::string_view text) {
  if (!Consume(text, "(")) throw UsageError("its shape is not a tuple");
  size_ = parts_;
  for (text = TakeUntil(text, ')'); !Trim(text).empty();) {
    std::string_view length = TakeUntil(text, ',');
    shape_.push_back(ParseCount(TakeUntil(length, 'L')));  // Python 2 wrote "3L".
    if (WideInteger{size_} * shape_.back() > SIZE_MAX) throw UsageError("it is too large");
    size_ *= shape_.back();
  }
}

Scalar NumpyArray::operator[](size_t position) const {
  size_t number = position / parts_;
  if (is_fortran_order_) {
    // The last axis varies fastest in the position, and slowest in the file.
    size_t rest = std::exchange(number, 0);
    for (const size_t length : std::views::reverse(shape_)) {
      number = (number * length) + (rest % length);
      rest /= length;
    }
  }
  const size_t width = InfoOf(type_).bits / 8;
  std::array<char, sizeof(uint64_t)> bytes = {};
  data_.copy(bytes.data(), width, ((number * parts_) + (position % parts_)) * width);
  if (is_big_endian_) std::ranges::reverse(std::span(bytes).first(width));
  return Scalar::Load(type_, std::as_bytes(std::span(bytes)));
}

std::string EncodeNumpyArray(ScalarType type, std::span<const size_t> shape,
                             std::string_view data) {
  std::string header = Concat("{'descr': '<", kTypeCodes[static_cast<size_t>(type)],
                              "', 'fortran_order': False, 'shape': (");
  for (const size_t length : shape) Append(header, length, ", ");
  header += "), }";
  // The format pads its header with spaces and a line break, so that the data is aligned.
  constexpr size_t kDataOffset = 128;
  constexpr size_t kHeaderSize = kDataOffset - kSignature.size() - 4;
  header.resize(kHeaderSize - 1, ' ');
  const std::string version_and_size = {1, 0, kHeaderSize, 0};
  return Concat(kSignature, version_and_size, header, '\n', data);
}

}  // namespace refract::host
