#include "frontend/opencl/object.h"

#include <algorithm>

#include "base/error.h"
#include "serial/pack.h"
#include "serial/seal.h"

namespace refract {

template <typename Archive>
void serialize(Archive& archive, Header& header) {
  archive(header.paths, header.text);
}

namespace opencl {

template <typename Archive>
void serialize(Archive& archive, StoredUnit& unit) {
  archive(unit.name, unit.text, unit.options, unit.headers);
}

namespace {

// As in PNG, the high bit and the line endings reveal a file that a tool has altered as text.
constexpr serial::FileFormat kFormat = {"object", "\x89RFO\r\n\x1A\n", 1};

bool HasHeaderWithoutPath(const StoredUnit& unit) {
  return std::ranges::any_of(unit.headers, [](const Header& each) { return each.paths.empty(); });
}

}  // namespace

std::string WriteObject(const std::vector<StoredUnit>& units) {
  return serial::Seal(kFormat, serial::Pack(units));
}

std::vector<StoredUnit> ReadObject(const Source& object) {
  std::string why_not = "is a malformed object";
  const auto contents = serial::Unseal(kFormat, object.text, why_not);
  std::vector<StoredUnit> units;
  if (!contents || !serial::Unpack(*contents, units) || units.empty() ||
      std::ranges::any_of(units, HasHeaderWithoutPath)) {
    Refuse(DiagnosticCode::kInvalidObject, {}, '\'', object.name, "' ", why_not);
  }
  return units;
}

}  // namespace opencl
}  // namespace refract
