// As Metal does, the mock learns a function's slots from the MSL's own attributes. It never sees
// Refract's reflection.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "metal_mock/library/mock.h"
#include "metal_mock/library/resources.h"
#include "runtime/device.h"
#include "runtime/metal_cpu/text_editor.h"

namespace metal_mock {

// A function's parameter, or a member of an argument buffer that it takes.
struct Parameter {
  std::string name;
  std::string table;  // "buffer", "texture", "sampler" or "threadgroup".
  UInteger index = 0;
  std::set<std::string, std::less<>> type;  // The words of its type.
  // For a member, its place in the argument buffer, which is at [[buffer(index)]].
  std::optional<UInteger> offset;
  bool is_used = true;  // False if the function's body never names the parameter.
};

// Returns the members of the parameter's type if that is an argument buffer, and otherwise nothing.
std::vector<Parameter> MembersOf(const runtime::metal_cpu::TextEditor& text,
                                 const Parameter& parameter);

struct Function : Object {
  using Api = mtl::Function;
  std::string name;
  refract::Stage stage{};
  std::optional<uint32_t> max_threads;
  bool writes_depth = false;
  std::vector<Parameter> parameters;
  bool needs_constants = false;  // Its library has function constants, and it was given no values.

  Shared<runtime::Program> program;
  size_t entry_point = 0;
};

// What an encoder has bound for one stage. A copy keeps those objects alive, but not the ones that
// were only declared with useResource.
class ArgumentTables {
 public:
  struct BufferAt {
    Shared<Buffer> buffer;  // Null for a null pointer.
    UInteger offset = 0;
  };

  void SetBuffer(Shared<Buffer> buffer, UInteger offset, UInteger index);
  void SetBytes(const void* bytes, UInteger length, UInteger index);
  void SetTexture(Shared<Texture> texture, UInteger index);
  void SetSampler(Shared<SamplerState> sampler, UInteger index);
  void SetThreadgroupMemory(UInteger length, UInteger index);
  void UseResource(const Shared<Resource>& resource, mtl::ResourceUsage usage);

  // Aborts unless each of the function's slots holds something that suits it.
  std::vector<runtime::Argument> ArgumentsFor(const Function& function) const;
  // Aborts unless there is a buffer at that index.
  const BufferAt& VertexBuffer(UInteger index) const;
  std::vector<Shared<Buffer>> Buffers() const;
  std::vector<std::weak_ptr<Resource>> UsedResources() const;

 private:
  using Bound = std::variant<BufferAt, runtime::Bytes, Shared<Texture>, Shared<SamplerState>,
                             runtime::WorkgroupMemory>;

  struct Use {
    std::weak_ptr<Resource> resource;
    mtl::ResourceUsage usage;
  };

  void Set(const char* table, UInteger index, UInteger slots, Bound value);
  const Bound& Find(const std::string& table, UInteger index) const;
  Bound Fetch(const Parameter& parameter) const;
  // These two are in argument_buffers.cc.
  uint64_t ReadHandle(const Parameter& member) const;
  Bound FollowHandle(const Parameter& member, uint64_t handle) const;
  void CheckTexture(const Function& function, const Parameter& parameter,
                    const Texture& texture) const;

  std::map<std::pair<std::string, UInteger>, Bound> bound_;
  std::vector<Use> uses_;
};

}  // namespace metal_mock
