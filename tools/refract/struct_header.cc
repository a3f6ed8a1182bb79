#include "tools/refract/struct_header.h"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "backend/msl/reserved_names.h"
#include "backend/text/name_scope.h"
#include "base/concat.h"
#include "base/output_marks.h"

namespace refract::tool {
namespace {

using Kind = DataType::Kind;

// In the order of ScalarType. C has no type for f16, so a host gives its bits.
constexpr auto kScalarNames = std::to_array<std::string_view>(
    {"uint8_t", "int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t", "int64_t",
     "uint64_t", "uint16_t", "float", "double"});

// How C declares a type: `base name[2][3]`.
struct HostType {
  std::string base;
  std::string dimensions;
  uint32_t size = 0;  // It may be less than the shader's, by the padding at the end.
  uint32_t alignment = 1;
};

HostType ArrayOf(const HostType& element, uint32_t count) {
  return {element.base, Concat('[', count, ']', element.dimensions), element.size * count,
          element.alignment};
}

// This stands for what C cannot say portably, such as a pointer or a misaligned member.
HostType Bytes(uint32_t count) { return ArrayOf({.base = "uint8_t", .size = 1}, count); }

class HeaderWriter {
 public:
  // MSL is C++, so its reserved names cover both languages.
  explicit HeaderWriter(const std::vector<DataType>& types)
      : types_(types), scope_(names_, msl::ReservationOf) {}

  std::string Write() {
    Append(out_, kGeneratedLine,
           "#pragma once\n\n#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n");
    // The reflection lists each type after its parts.
    for (const DataType& type : types_) host_types_.push_back(Translate(type));
    return out_;
  }

 private:
  HostType Translate(const DataType& type) {
    if (type.kind == Kind::kOpaque) return Bytes(type.size);
    if (type.kind == Kind::kStruct) return WriteStruct(type);
    if (type.kind == Kind::kScalar) {
      return {std::string(kScalarNames[static_cast<size_t>(type.scalar)]), "", type.size,
              type.size};
    }
    // A vector of three takes four lanes in an array or a matrix.
    const DataType& part = types_[type.element];
    const HostType element = part.kind == Kind::kVector
                                 ? ArrayOf(host_types_[part.element], type.stride / part.stride)
                                 : host_types_[type.element];
    return ArrayOf(element.size == type.stride ? element : Bytes(type.stride), type.count);
  }

  bool IsRuntimeSized(const DataType::Member& member) const {
    return types_[member.type].kind == Kind::kArray && types_[member.type].count == 0;
  }

  HostType WriteStruct(const DataType& type) {
    const std::string_view name = scope_.Claim(type.name);
    std::string text;
    const HostType whole = Define(type, name, text);
    for (const DataType::Member& member : type.members) {
      if (!IsRuntimeSized(member)) continue;
      for (const auto& [suffix, value] :
           {std::pair{"_offset", member.offset}, {"_stride", types_[member.type].stride}}) {
        Append(text, "static const uint32_t ", scope_.Claim(Concat(name, '_', member.name, suffix)),
               " = ", value, ";\n");
      }
    }
    // Shaders share structs, so a host must be able to include two headers that define the same
    // one. If the definitions differ, so do the guards, and the host's compiler reports the clash.
    const std::string guard = Concat("RF_STRUCT_", name, '_', XXH64(text.data(), text.size(), 0));
    if (!text.empty())
      Append(out_, "\n#ifndef ", guard, "\n#define ", guard, '\n', text, "#endif\n");
    return whole;
  }

  // Appends the definition and its assertions, unless C would have no member to declare.
  HostType Define(const DataType& type, std::string_view name, std::string& text) {
    const text::NameScope::Block block(scope_);
    HostType whole = {.base = std::string(name)};
    std::string body;
    std::string assertions;
    const auto add = [&](const HostType& part, std::string_view member, uint32_t offset) {
      Append(body, "  ", part.base, ' ', member, part.dimensions, ";\n");
      whole.size = std::max(whole.size, offset + part.size);
      whole.alignment = std::max(whole.alignment, part.alignment);
    };
    const auto pad = [&](uint32_t from, uint32_t to) {
      if (whole.size < to) add(Bytes(to - from), scope_.ClaimOwn("padding"), from);
    };
    bool is_union = false;
    for (const DataType::Member& member : type.members) {
      HostType part = host_types_[member.type];
      if (part.size == 0) continue;
      if (member.offset % part.alignment != 0 || type.size % part.alignment != 0)
        part = Bytes(part.size);
      is_union |= member.offset < whole.size;
      pad(whole.size, member.offset);
      const std::string_view member_name = scope_.ClaimForMember(names_.Intern(member.name), "");
      add(part, member_name, member.offset);
      Append(assertions, "static_assert(offsetof(", name, ", ", member_name, ") == ", member.offset,
             ", \"the shader's layout\");\n");
    }
    if (body.empty()) return Bytes(0);
    const bool is_open = IsRuntimeSized(type.members.back()) && !is_union;
    if (!is_open) {
      pad(is_union ? 0 : whole.size, type.size);
      Append(assertions, "static_assert(sizeof(", name, ") == ", type.size,
             ", \"the shader's layout\");\n");
    }
    Append(text, "typedef ", is_union ? "union " : "struct ", name, " {\n", body, "} ", name, ";\n",
           assertions);
    return is_open ? Bytes(type.size) : whole;
  }

  const std::vector<DataType>& types_;
  std::vector<HostType> host_types_;
  Names names_;
  text::NameScope scope_;
  std::string out_;
};

}  // namespace

std::string WriteStructHeader(const Reflection& reflection) {
  return HeaderWriter(reflection.types).Write();
}

}  // namespace refract::tool
