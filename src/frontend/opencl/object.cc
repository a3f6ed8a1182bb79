#include "frontend/opencl/object.h"

#include <llvm/Support/Endian.h>
#include <llvm/Support/xxhash.h>

#include <array>

#include "base/concat.h"
#include "base/error.h"

namespace refract::opencl {
namespace {

// As in PNG, the high bit and the line endings reveal a file that a tool has altered as text.
constexpr std::string_view kSignature = "\x89RFO\r\n\x1A\n";
constexpr uint64_t kFormatVersion = 1;

void Write(std::string& out, uint64_t number) {
  std::array<char, sizeof number> bytes;
  llvm::support::endian::write64le(bytes.data(), number);
  out.append(bytes.data(), bytes.size());
}

void Write(std::string& out, const std::string& text) {
  Write(out, text.size());
  out += text;
}

template <typename List>
void WriteList(std::string& out, const List& items);

void Write(std::string& out, const Header& header) {
  WriteList(out, header.paths);
  Write(out, header.text);
}

void Write(std::string& out, const StoredUnit& unit) {
  Write(out, unit.name);
  Write(out, unit.text);
  WriteList(out, unit.options);
  WriteList(out, unit.headers);
}

template <typename List>
void WriteList(std::string& out, const List& items) {
  Write(out, items.size());
  for (const auto& item : items) Write(out, item);
}

class Reader {
 public:
  explicit Reader(const Source& object) : object_(object), rest_(object.text) {}

  std::vector<StoredUnit> ReadAll() {
    if (!rest_.starts_with(kSignature)) Reject("is not a Refract object");
    Take(kSignature.size());
    if (const uint64_t version = Number(); version != kFormatVersion) {
      Reject(Concat("has format version ", version, ", but this release reads only version ",
                    kFormatVersion));
    }
    const uint64_t checksum = Number();
    Expect(checksum == llvm::xxh3_64bits(rest_));
    std::vector<StoredUnit> units;
    Read(units);
    Expect(rest_.empty() && !units.empty());
    return units;
  }

 private:
  [[noreturn]] void Reject(std::string_view reason) const {
    Refuse({}, Concat('\'', object_.name, "' ", reason));
  }
  void Expect(bool condition) const {
    if (!condition) Reject("is a damaged or truncated object");
  }

  std::string_view Take(uint64_t size) {
    Expect(size <= rest_.size());
    const std::string_view bytes = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return bytes;
  }
  uint64_t Number() { return llvm::support::endian::read64le(Take(sizeof(uint64_t)).data()); }

  void Read(std::string& text) { text = Take(Number()); }
  void Read(Header& header) {
    Read(header.paths);
    Expect(!header.paths.empty());
    Read(header.text);
  }
  void Read(StoredUnit& unit) {
    Read(unit.name);
    Read(unit.text);
    Read(unit.options);
    Read(unit.headers);
  }
  template <typename Item>
  void Read(std::vector<Item>& items) {
    for (uint64_t left = Number(); left > 0; --left) Read(items.emplace_back());
  }

  const Source& object_;
  std::string_view rest_;
};

}  // namespace

std::string WriteObject(std::span<const StoredUnit> units) {
  std::string contents;
  WriteList(contents, units);
  std::string object(kSignature);
  Write(object, kFormatVersion);
  Write(object, llvm::xxh3_64bits(contents));
  return object + contents;
}

std::vector<StoredUnit> ReadObject(const Source& object) { return Reader(object).ReadAll(); }

}  // namespace refract::opencl
