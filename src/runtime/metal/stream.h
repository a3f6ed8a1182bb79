// A device's one stream of commands, as command buffers on one queue.
//
// Each command has an encoder of its own, and Metal orders encoders by the resources that they use.
// A command buffer retains the resources that are bound to it, and Batch::Keep retains the others,
// so a buffer or a texture may be destroyed while commands that use it are pending.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/device.h"
#include "runtime/metal/api.h"

namespace refract::runtime::metal {

using KeptResources = std::map<mtl::Resource*, objc::Ref<mtl::Resource>>;

// The command buffer that is being filled, and the ticket that Submit will return for it.
struct Batch {
  // Retains the resource until the commands are done, which useResource does not. Returns it.
  mtl::Resource* Keep(mtl::Resource* resource) const {
    kept->try_emplace(resource, objc::Ref<mtl::Resource>::Retain(resource));
    return resource;
  }

  mtl::CommandBuffer* commands;
  Ticket ticket;
  KeptResources* kept;
};

// Ends an encoder however its scope is left, since Metal aborts if one is dropped while open.
template <typename T>
class Encoder {
 public:
  explicit Encoder(T* encoder) : encoder_(encoder) {
    if (encoder == nullptr) throw OutOfMemory("Metal could not make a command encoder");
  }
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { Send(encoder_, mtl::kEndEncoding); }

  operator T*() const { return encoder_; }  // NOLINT(google-explicit-constructor)

 private:
  T* encoder_;
};

// Once a command buffer has failed, every call throws a DriverError that says why.
class Stream {
 public:
  explicit Stream(mtl::Device* device);
  ~Stream();

  // Calls `encode` within an autorelease pool, to add one command. `what` describes the command, as
  // in "a copy", for the error message if its command buffer fails.
  void Record(std::string_view what, const std::function<void(const Batch&)>& encode);

  // These implement the methods of Device that have the same names. Wait also accepts the ticket of
  // the open batch, and submits that batch first.
  Ticket Submit();
  bool IsDone(Ticket ticket);
  void Wait(Ticket ticket);
  Timestamp RecordTime();

  void Finish() { Wait(Submit()); }

 private:
  struct Work {
    objc::Ref<mtl::CommandBuffer> commands;
    Ticket ticket = 0;
    size_t count = 0;
    std::vector<std::string> contents;  // The commands' descriptions, without repeats.
    std::vector<std::shared_ptr<uint64_t>> timestamps;
    KeptResources kept;
  };

  // The caller of these must hold the mutex.
  void Commit();
  void RetireCompleted();
  void RequireAlive() const;

  objc::Ref<mtl::CommandQueue> queue_;
  std::mutex mutex_;
  Work open_;
  std::deque<Work> pending_;  // Committed and not yet retired, oldest first.
  Ticket submitted_ = 0;
  uint64_t latest_end_ = 0;
  std::string failure_;
};

}  // namespace refract::runtime::metal
