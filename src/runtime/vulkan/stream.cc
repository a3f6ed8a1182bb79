#include "runtime/vulkan/stream.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"

namespace refract::runtime::vulkan {
namespace {

// A batch is submitted unasked, so that the device works while the host records. A small one gets
// an idle device started early. Each submission costs time, so those that follow it are larger.
constexpr uint32_t kFirstBatchSize = 8;
constexpr uint32_t kUsualBatchSize = 64;
// The host waits when it is this far ahead, which bounds the memory that batches hold.
constexpr size_t kMostPendingBatches = 16;

}  // namespace

Stream::Stream(LogicalDevice& device) : device_(device), clock_(device) {
  vkGetDeviceQueue(device.device(), device.queue_family(), 0, &queue_);
}

Stream::~Stream() { vkQueueWaitIdle(queue_); }

void Stream::RequireNotLost() const {
  if (!loss_.empty()) throw DriverError(Concat("the device is lost, since ", loss_));
}

void Stream::BeginNextBatch() {
  if (spare_.empty()) spare_.push_back(std::make_shared<Batch>(device_));
  if (!spare_.front()->has_begun()) spare_.front()->Begin();
}

Batch& Stream::OpenBatch() {
  RequireNotLost();
  device_.RequireDriver();
  if (open_) return *open_;
  RetireWhatIsDone();
  BeginNextBatch();
  open_ = std::move(spare_.front());
  spare_.pop_front();
  if (!pending_.empty()) open_->WaitForEarlierBatches();
  return *open_;
}

uint32_t Stream::SizeToSubmit() const {
  const size_t doublings = std::min(pending_.size(), kMostPendingBatches);
  return std::min(kFirstBatchSize << doublings, kUsualBatchSize);
}

void Stream::Record(absl::FunctionRef<void(Batch&)> record, Work work) {
  Lock lock(mutex_);
  Batch& batch = OpenBatch();
  batch.StartCommand(work);
  record(batch);
  device_.Check("the recorded commands");
  // A timed command stays with the timestamp that follows it, or the gap would be measured too.
  if (batch.size() >= (batch.is_timed() ? Batch::kCapacity : SizeToSubmit())) Submit(lock);
}

Timestamp Stream::RecordTime() {
  Lock lock(mutex_);
  Batch& batch = OpenBatch();
  const uint32_t limit = batch.ends_in_work() ? kUsualBatchSize : Batch::kCapacity;
  Timestamp time = batch.RecordTime();
  if (batch.size() >= limit) Submit(lock);
  return time;
}

void Stream::Keep(std::shared_ptr<const void> object) {
  const Lock lock(mutex_);
  if (open_) {
    open_->Keep(std::move(object));
  } else if (!pending_.empty()) {
    pending_.back()->Keep(std::move(object));
  }
}

Ticket Stream::Submit() {
  Lock lock(mutex_);
  return Submit(lock);
}

Ticket Stream::Submit(Lock& lock) {
  RequireNotLost();
  if (open_) {
    try {
      open_->Submit(queue_);
    } catch (const DriverError& error) {
      // The batch may hold any thread's commands, and later ones count on them. It stays open and
      // unused, since it keeps objects that the pending batches need.
      loss_ = error.what();
      RequireNotLost();
    }
    pending_.push_back(std::move(open_));
  }
  const Ticket ticket = retired_ + pending_.size();
  if (pending_.size() > kMostPendingBatches) Wait(ticket - kMostPendingBatches, lock);
  return ticket;
}

bool Stream::IsDone(Ticket ticket) {
  const Lock lock(mutex_);
  if (ticket > retired_) RetireWhatIsDone();
  return ticket <= retired_;
}

bool Stream::IsIdle() {
  const Lock lock(mutex_);
  RetireWhatIsDone();
  return !open_ && pending_.empty();
}

void Stream::Wait(Ticket ticket) {
  Lock lock(mutex_);
  Wait(ticket, lock);
}

void Stream::Wait(Ticket ticket, Lock& lock) {
  while (ticket > retired_) {
    std::shared_ptr<Batch> batch = pending_[ticket - retired_ - 1];
    // We are about to wait anyway, so we prepare the next batch now instead of delaying the next
    // command.
    if (device_.HasDriver()) BeginNextBatch();
    lock.unlock();
    batch->Wait();
    lock.lock();
    batch.reset();
    RetireWhatIsDone();
  }
}

void Stream::RetireWhatIsDone() {
  while (!pending_.empty() && pending_.front()->IsDone()) {
    std::shared_ptr<Batch>& batch = pending_.front();
    if (batch->is_timed()) clock_.Calibrate();
    batch->Retire([this](uint64_t ticks) { return clock_.TimeOf(ticks); });
    // We cannot reuse a batch that another thread is still waiting for, because that would reset
    // its fence.
    if (batch.use_count() == 1) spare_.push_back(std::move(batch));
    pending_.pop_front();
    ++retired_;
  }
}

}  // namespace refract::runtime::vulkan
