#include "metal_mock/library/commands.h"

#include <utility>

#include "metal_mock/library/device.h"

namespace metal_mock {
namespace {

using Status = mtl::CommandBufferStatus;
using Waiting = std::deque<Shared<CommandBuffer>>;

// Once a queue has this many unfinished command buffers, a host that asks for another must wait.
constexpr size_t kMaxInFlight = 64;

void Fail(CommandBuffer& buffer, mtl::CommandBufferError code, const std::string& description) {
  buffer.status = Status::kError;
  buffer.error = MakeError(static_cast<mtl::Integer>(code), description);
}

void RunOldest(Waiting& waiting) {
  const Shared<CommandBuffer> buffer = std::move(waiting.front());
  waiting.pop_front();
  buffer->status = Status::kCompleted;
  if (HasQuirk("timeout")) Fail(*buffer, mtl::CommandBufferError::kTimeout, "the mock timed out");
  for (Command& command : std::exchange(buffer->commands, {})) {
    for (const std::weak_ptr<Resource>& resource : command.used) {
      if (resource.expired()) {
        Fail(*buffer, mtl::CommandBufferError::kInvalidResource, "useResource does not retain");
      } else if (const auto used = std::dynamic_pointer_cast<Buffer>(resource.lock())) {
        command.resident.push_back(used);
      }
    }
    if (buffer->status == Status::kError) break;
    for (const Shared<Buffer>& used : command.resident) used->SetResident(true);
    try {
      command.run();
    } catch (const runtime::DriverError& error) {
      Fail(*buffer, mtl::CommandBufferError::kPageFault, error.what());
    }
    for (const Shared<Buffer>& used : command.resident) used->SetResident(false);
  }
  buffer->end_time = Uptime();
}

void RunThrough(CommandBuffer& buffer) {
  while (buffer.status == Status::kCommitted) RunOldest(*buffer.waiting);
}

struct CommandQueue : Object {
  using Api = mtl::CommandQueue;
  ~CommandQueue() override { Require(waiting->empty(), "a queue is released while it has work"); }

  Shared<Waiting> waiting = std::make_shared<Waiting>();
};

}  // namespace

void CommandEncoder::Add(Command command) const {
  RequireOpen();
  buffer->commands.push_back(std::move(command));
}

void DefineCommands() {
  Define("newCommandQueue",
         [](Device&) { return HasQuirk("no_queue") ? nullptr : std::make_shared<CommandQueue>(); });
  Define("commandBuffer", [](CommandQueue& self) {
    if (self.waiting->size() == kMaxInFlight) RunOldest(*self.waiting);
    auto buffer = std::make_shared<CommandBuffer>();
    buffer->waiting = self.waiting;
    return HasQuirk("no_command_buffer") ? nullptr : buffer;
  });
  Define("commit", [](CommandBuffer& self) {
    Require(self.status == Status::kNotEnqueued, "it is already committed");
    Require(!self.has_open_encoder, "an encoder has not ended");
    self.status = Status::kCommitted;
    self.waiting->push_back(self.shared_from_this());
  });
  Define("waitUntilCompleted", [](CommandBuffer& self) {
    Require(self.status != Status::kNotEnqueued, "it is not committed, so the wait would not end");
    RunThrough(self);
  });
  // A host that polls and never waits must see progress too, so the second poll runs the commands.
  Define("status", [](CommandBuffer& self) {
    if (std::exchange(self.was_polled, true)) RunThrough(self);
    return self.status;
  });
  DefineGetter<&CommandBuffer::error>("error");
  DefineGetter<&CommandBuffer::end_time>("GPUEndTime");
  Define("endEncoding", [](CommandEncoder& self) {
    self.RequireOpen();
    std::exchange(self.buffer, nullptr)->has_open_encoder = false;
  });
}

}  // namespace metal_mock
