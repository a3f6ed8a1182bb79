#include "host/reflection_rules.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "backend/msl/limits.h"
#include "base/concat.h"
#include "base/limits.h"
#include "host/errors.h"
#include "host/scalar.h"
#include "runtime/texture.h"

namespace refract::host {
namespace {

void Require(bool holds, const auto&... fault) {
  if (!holds) throw UsageError(Concat(fault...));
}

bool IsRuntimeSized(const DataType& type) {
  return type.kind == DataType::Kind::kArray && type.count == 0;
}

// A type can refer only to those before it, which rules out cycles.
void CheckTypes(const std::vector<DataType>& types) {
  std::vector<uint32_t> depths;
  for (const DataType& type : types) {
    const std::string name = Concat("type ", depths.size());
    uint32_t depth = 0;
    const auto part = [&](uint32_t index) -> const DataType& {
      Require(index < depths.size(), name, " refers to type ", index, ", which is not before it");
      depth = std::max(depth, depths[index] + 1);
      return types[index];
    };
    uint64_t end = 0;
    if (type.kind == DataType::Kind::kScalar) {
      end = InfoOf(type.scalar).bits / 8;
    } else if (type.kind == DataType::Kind::kStruct) {
      for (const DataType::Member& member : type.members) {
        const DataType& held = part(member.type);
        end = std::max(end, uint64_t{member.offset} + (IsRuntimeSized(held) ? 0 : held.size));
      }
    } else if (type.kind != DataType::Kind::kOpaque) {
      const uint32_t element_size = part(type.element).size;
      Require(type.stride >= element_size, name, " has a stride that is less than its element");
      if (type.count != 0) end = (uint64_t{type.count - 1} * type.stride) + element_size;
    }
    Require(end <= type.size, name, " has ", type.size, " bytes, but its contents need ", end);
    Require(type.size == 0 || std::has_single_bit(type.alignment), name,
            " has an alignment that is not a power of two");
    Require(depth <= clang_limits::kMaxTypeDepth, name, " is nested too deeply");
    depths.push_back(depth);
  }
}

const DataType& TypeOf(const auto& variable, const Reflection& reflection) {
  Require(variable.type < reflection.types.size(), '\'', variable.name, "' has type ",
          variable.type, ", which is not listed");
  return reflection.types[variable.type];
}

// Returns the kind of Metal slot that such a resource takes when it is not in an argument block.
Slot::Kind TableOf(Resource::Kind kind) {
  using enum Resource::Kind;
  if (kind == kTexture || kind == kStorageTexture) return Slot::Kind::kTexture;
  if (kind == kSampler) return Slot::Kind::kSampler;
  return kind == kWorkgroupMemory ? Slot::Kind::kThreadgroup : Slot::Kind::kBuffer;
}

bool IsBuffer(const Resource& resource) {
  return resource.kind == Resource::Kind::kStorageBuffer ||
         resource.kind == Resource::Kind::kUniformBuffer;
}

void CheckResource(const Resource& resource, const Reflection& reflection) {
  const DataType& type = TypeOf(resource, reflection);
  Require(!IsBuffer(resource) || type.size != 0, '\'', resource.name, "' has a type of no size");
  const std::string& format = resource.texture.format;
  Require(format.empty() || runtime::FindTexelFormat(format) != nullptr, '\'', resource.name,
          "' has the unknown format '", format, '\'');
}

class EntryPointRules {
 public:
  EntryPointRules(const EntryPoint& entry_point, const Reflection& reflection)
      : entry_point_(entry_point), reflection_(reflection) {}

  void Check() {
    if (const auto& size = entry_point_.workgroup_size) {
      Require(std::ranges::min(*size) != 0, "its workgroup_size has a 0");
    }
    Require(entry_point_.workgroup_size || entry_point_.kept_workgroup_size.empty(),
            "it needs a workgroup_size, because kept overrides decide that");
    for (const ArgumentBlock& block : entry_point_.blocks) {
      Require(block.slot.kind == Slot::Kind::kBlock && block.size != 0,
              "a block needs a slot of the kind 'block', and a size");
      Take(Slot::Kind::kBuffer, block.slot.index, "a block");
    }
    for (const Resource& resource : entry_point_.resources) {
      CheckResource(resource, reflection_);
      CheckSlot(resource.slot, TableOf(resource.kind), Concat('\'', resource.name, '\''));
    }
    for (const HiddenArgument& hidden : entry_point_.hidden_arguments) CheckHidden(hidden);
    if (entry_point_.stage == Stage::kVertex)
      CheckVariables(entry_point_.inputs, msl::kMaxVertexAttributes);
    if (entry_point_.stage == Stage::kFragment)
      CheckVariables(entry_point_.outputs, msl::kMaxColorAttachments);
  }

 private:
  void Take(Slot::Kind table, uint32_t index, const std::string& name) {
    const uint32_t count = table == Slot::Kind::kTexture   ? msl::kMaxTextures
                           : table == Slot::Kind::kSampler ? msl::kMaxSamplers
                                                           : msl::kMaxBuffers;
    Require(index < count, name, " has index ", index, ", but Metal has ", count, " such slots");
    Require(taken_.emplace(table, index).second, name, " has index ", index, ", which is taken");
  }

  void CheckSlot(Slot slot, Slot::Kind table, const std::string& name) {
    if (slot.kind == Slot::Kind::kNone) return;
    if (slot.kind == table) return Take(table, slot.index, name);
    Require(slot.kind == Slot::Kind::kBlock && table != Slot::Kind::kThreadgroup, name,
            " has the wrong kind of slot");
    const auto holds_it = [&](const ArgumentBlock& block) {
      return block.slot.set == slot.set && block.slot.index == slot.index &&
             slot.offset <= block.size;
    };
    Require(std::ranges::any_of(entry_point_.blocks, holds_it), name,
            " is not inside any of the blocks");
  }

  void CheckHidden(const HiddenArgument& hidden) {
    using enum HiddenArgument::Kind;
    const Resource* resource = hidden.resource < entry_point_.resources.size()
                                   ? &entry_point_.resources[hidden.resource]
                                   : nullptr;
    if (hidden.kind == kBufferSize || hidden.kind == kBufferIdentity) {
      Require(resource != nullptr && IsBuffer(*resource), "a hidden argument needs resource ",
              hidden.resource, " to be a buffer");
    } else if (hidden.kind == kImageFormat || hidden.kind == kImageAlias) {
      Require(resource != nullptr && TableOf(resource->kind) == Slot::Kind::kTexture,
              "a hidden argument needs resource ", hidden.resource, " to be a texture");
    } else if (hidden.array) {
      Require(hidden.size != 0, "the array '", hidden.array->name,
              "' needs a size, because kept overrides decide its count");
    } else if (hidden.kind == kProgramData) {
      Require(hidden.size >= std::max<size_t>(reflection_.program_data.size(), 1),
              "the hidden argument program_data is too small");
    } else if (hidden.kind == kConstantData) {
      Require(!reflection_.constant_data.empty(), "there is no constant_data");
    }
    CheckSlot(hidden.slot,
              hidden.kind == kImageAlias        ? Slot::Kind::kTexture
              : hidden.kind == kWorkgroupMemory ? Slot::Kind::kThreadgroup
                                                : Slot::Kind::kBuffer,
              "a hidden argument");
  }

  void CheckVariables(const std::vector<StageVariable>& variables, uint32_t locations) const {
    for (const StageVariable& variable : variables) {
      const DataType& type = TypeOf(variable, reflection_);
      const bool has_lanes =
          type.kind == DataType::Kind::kScalar ||
          (type.kind == DataType::Kind::kVector && type.count >= 2 && type.count <= 4);
      Require(has_lanes && (type.scalar == ScalarType::kF16 || InfoOf(type.scalar).bits == 32),
              '\'', variable.name, "' has a type that cannot cross a stage's interface");
      Require(variable.location < locations, '\'', variable.name, "' has location ",
              variable.location, ", but Metal has ", locations);
    }
  }

  const EntryPoint& entry_point_;
  const Reflection& reflection_;
  std::set<std::pair<Slot::Kind, uint32_t>> taken_;
};

}  // namespace

void RequireConsistent(const Reflection& reflection) {
  Require(reflection.msl.version != 0, "it gives no version of MSL");
  CheckTypes(reflection.types);
  for (const Resource& resource : reflection.unused_resources) CheckResource(resource, reflection);
  for (const EntryPoint& entry_point : reflection.entry_points) {
    try {
      EntryPointRules(entry_point, reflection).Check();
    } catch (const UsageError& error) {
      throw UsageError(Concat("in '", entry_point.name, "', ", error.what()));
    }
  }
}

}  // namespace refract::host
