#include "icd/binary.h"

#include "icd/binary_format1.h"
#include "icd/error.h"
#include "serial/pack.h"
#include "serial/reflection_fields.h"
#include "serial/seal.h"

namespace refract {

// A new field of the reflection leaves the format's version as it is, because compiled code is read
// only by a build of the sources that wrote it.
template <typename Archive, HasFields T>
void serialize(Archive& archive, T& object) {
  VisitFields(object, [&](const char* /*key*/, auto& field, auto /*place*/, bool /*in_json*/) {
    archive(field);
  });
}

template <typename Archive>
void serialize(Archive& archive, FeatureSet& features) {
  archive(cereal::binary_data(&features, sizeof features));
}

namespace icd {

template <typename Archive>
void serialize(Archive& archive, Code& code) {
  archive(code.text, code.reflection);
}

namespace {

constexpr serial::FileFormat kFormat = {"program binary", "RefractCL\x1a", 2};

}  // namespace

std::string Encode(const Binary& binary, std::string_view origin) {
  if (binary.type == CL_PROGRAM_BINARY_TYPE_NONE) return {};
  if (binary.type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT) return binary.object;
  // The code is packed separately, because only the build that wrote it knows its layout.
  const std::string code = serial::Pack(binary.code);
  return serial::Seal(kFormat, serial::Pack(binary.type, binary.object, std::string(origin), code));
}

Binary Decode(std::string_view bytes, std::string_view origin) {
  if (!bytes.starts_with(kFormat.signature)) {
    return {CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT, std::string(bytes)};
  }
  std::string why_not;
  std::optional<std::string_view> contents = UnsealFormat1(bytes);
  if (!contents) contents = serial::Unseal(kFormat, bytes, why_not);
  Require(contents.has_value(), CL_INVALID_BINARY, "the input ", why_not);

  Binary binary;
  std::string its_origin;
  std::string code;
  Require(serial::Unpack(*contents, binary.type, binary.object, its_origin, code) &&
              (its_origin != origin || serial::Unpack(code, binary.code)),
          CL_INVALID_BINARY, "the input is a malformed program binary");
  return binary;
}

}  // namespace icd
}  // namespace refract
