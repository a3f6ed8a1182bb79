#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "metal_mock/library/foundation.h"
#include "metal_mock/library/mock.h"
#include "metal_mock/library/resources.h"

namespace metal_mock {

struct Command {
  // The closure keeps its objects alive. It throws DriverError where a GPU would fail.
  std::function<void()> run;
  // A shader can reach only the buffers in these two lists. Those in `resident` are bound to slots.
  // Those in `used` come from useResource, so the host must keep them alive.
  std::vector<Shared<Buffer>> resident;
  std::vector<std::weak_ptr<Resource>> used;
};

struct CommandBuffer : Object, std::enable_shared_from_this<CommandBuffer> {
  using Api = mtl::CommandBuffer;
  // The queue's command buffers that are committed and have not run, oldest first.
  Shared<std::deque<Shared<CommandBuffer>>> waiting;
  std::vector<Command> commands;
  bool has_open_encoder = false;
  bool was_polled = false;
  mtl::CommandBufferStatus status = mtl::CommandBufferStatus::kNotEnqueued;
  Shared<Error> error;
  double end_time = 0;
};

struct CommandEncoder : Object {
  using Api = mtl::CommandEncoder;
  ~CommandEncoder() override { Require(buffer == nullptr, "an encoder goes without endEncoding"); }

  void RequireOpen() const { Require(buffer != nullptr, "the encoder has ended"); }
  void Add(Command command) const;

  Shared<CommandBuffer> buffer;  // Null once it has ended.
};

// Returns null under the quirk no_encoder.
template <typename Encoder>
Shared<Encoder> OpenEncoder(CommandBuffer& buffer) {
  Require(buffer.status == mtl::CommandBufferStatus::kNotEnqueued, "it is already committed");
  Require(!buffer.has_open_encoder, "another encoder has not ended");
  if (HasQuirk("no_encoder")) return nullptr;
  buffer.has_open_encoder = true;
  auto encoder = std::make_shared<Encoder>();
  encoder->buffer = buffer.shared_from_this();
  return encoder;
}

// Defines the four messages that fill the ArgumentTables at `Tables`, a member of an encoder. Their
// selectors start with `set`, such as "setVertex".
template <auto Tables>
void DefineArgumentSetters(const std::string& set) {
  using Encoder = detail::Member<decltype(Tables)>::Self;
  Define((set + "Buffer:offset:atIndex:").c_str(),
         [](Encoder& self, const Nullable<Buffer>& buffer, UInteger offset, UInteger index) {
           self.RequireOpen();
           (self.*Tables).SetBuffer(buffer, offset, index);
         });
  Define((set + "Bytes:length:atIndex:").c_str(),
         [](Encoder& self, const void* bytes, UInteger length, UInteger index) {
           self.RequireOpen();
           (self.*Tables).SetBytes(bytes, length, index);
         });
  Define((set + "Texture:atIndex:").c_str(),
         [](Encoder& self, const Shared<Texture>& texture, UInteger index) {
           self.RequireOpen();
           (self.*Tables).SetTexture(texture, index);
         });
  Define((set + "SamplerState:atIndex:").c_str(),
         [](Encoder& self, const Shared<SamplerState>& sampler, UInteger index) {
           self.RequireOpen();
           (self.*Tables).SetSampler(sampler, index);
         });
}

}  // namespace metal_mock
