// A device's one stream of commands, as command buffers on one queue.
//
// Each command has an encoder of its own, and Metal orders encoders by the resources that they use.
// A command buffer also retains those that are bound, and Batch::Keep retains the others, so their
// owners may go while it is pending.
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

// The command buffer that is being filled, and the ticket that will stand for it.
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

  // Has `encode` add one command, within an autorelease pool. If its command buffer fails, the
  // message lists `what`, such as "a copy".
  void Record(std::string_view what, const std::function<void(const Batch&)>& encode);

  // These are Device's. Wait also takes a Batch's ticket, and submits that batch if it must.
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
    std::vector<std::string> contents;  // Each `what` once.
    std::vector<std::shared_ptr<uint64_t>> timestamps;
    KeptResources kept;
  };

  // These need the mutex.
  void Commit();
  void RetireCompleted();
  void RequireAlive() const;

  objc::Ref<mtl::CommandQueue> queue_;
  std::mutex mutex_;
  Work open_;
  std::deque<Work> pending_;  // Those that are committed, from the oldest.
  Ticket submitted_ = 0;
  uint64_t latest_end_ = 0;
  std::string failure_;
};

}  // namespace refract::runtime::metal
