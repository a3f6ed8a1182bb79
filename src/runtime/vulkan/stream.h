#pragma once

#include <absl/functional/function_ref.h>
#include <volk.h>

#include <deque>
#include <memory>
#include <mutex>
#include <string>

#include "runtime/vulkan/batch.h"
#include "runtime/vulkan/clock.h"
#include "runtime/vulkan/logical_device.h"

namespace refract::runtime::vulkan {

// The device's queue, as one sequence of commands for any number of threads. Commands gather in an
// open batch, and a ticket is the number of batches submitted so far.
class Stream {
 public:
  explicit Stream(LogicalDevice& device);
  // Drops what was not submitted, and waits for the rest.
  ~Stream();

  // Adds one command. `record` runs under the stream's lock.
  void Record(absl::FunctionRef<void(Batch&)> record, Work work = Work::kForHost);
  Timestamp RecordTime();
  // Holds the object until every command so far is done.
  void Keep(std::shared_ptr<const void> object);

  Ticket Submit();
  bool IsDone(Ticket ticket);
  void Wait(Ticket ticket);
  void Finish() { Wait(Submit()); }
  // Whether every command so far is done.
  bool IsIdle();

 private:
  using Lock = std::unique_lock<std::mutex>;

  void RequireNotLost() const;
  void BeginNextBatch();
  Batch& OpenBatch();
  uint32_t SizeToSubmit() const;
  Ticket Submit(Lock& lock);
  void Wait(Ticket ticket, Lock& lock);
  void RetireWhatIsDone();

  LogicalDevice& device_;
  VkQueue queue_ = VK_NULL_HANDLE;

  std::mutex mutex_;
  Clock clock_;
  std::shared_ptr<Batch> open_;
  // A thread that waits for a batch shares its ownership.
  std::deque<std::shared_ptr<Batch>> pending_;
  // Begin may already have been called on the first of these.
  std::deque<std::shared_ptr<Batch>> spare_;
  Ticket retired_ = 0;
  std::string loss_;  // Why a batch could not be submitted. Nothing runs after that.
};

}  // namespace refract::runtime::vulkan
