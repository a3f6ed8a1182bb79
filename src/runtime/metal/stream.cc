#include "runtime/metal/stream.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"

namespace refract::runtime::metal {
namespace {

// We commit a command buffer once it has this many commands, so that the GPU can start on them
// while the host records more.
constexpr size_t kCommandsInBatch = 64;

std::string_view CauseOf(mtl::Error* error) {
  using enum mtl::CommandBufferError;
  switch (static_cast<mtl::CommandBufferError>(error == nullptr ? 0 : Send(error, mtl::kCode))) {
    case kInternal:
      return "Metal had an internal error";
    case kTimeout:
      return "it ran for longer than the system allows";
    case kPageFault:
      return "it reached memory that the GPU does not have";
    case kAccessRevoked:
      return "the system has barred this process from the GPU after earlier failures";
    case kNotPermitted:
      return "this process may not use the GPU";
    case kOutOfMemory:
      return "the GPU ran out of memory";
    case kInvalidResource:
      return "it used a buffer or a texture that is gone";
    case kDeviceRemoved:
      return "the GPU was unplugged";
    case kStackOverflow:
      return "a thread's stack overflowed";
  }
  return "the cause is not known";
}

std::string DescribeFailure(mtl::CommandBuffer* commands,
                            const std::vector<std::string>& contents) {
  mtl::Error* error = Send(commands, mtl::kError);
  std::string message = Concat("a command buffer failed: ", CauseOf(error), "\n  it held ");
  for (const std::string& what : contents)
    Append(message, &what == contents.data() ? "" : ", ", what);
  return Concat(message, "\n  ", mtl::Explain(error));
}

// Metal gives times as seconds of the system's uptime. That clock stops while the machine sleeps
// and HostTime does not, so we find how long ago the work ended and subtract that from HostTime.
uint64_t EndTimeOf(mtl::CommandBuffer* commands) {
  const double ended = Send(commands, mtl::kGpuEndTime);
  const double now =
      Send(Send(objc::FindClass("NSProcessInfo"), mtl::kProcessInfo), mtl::kSystemUptime);
  const uint64_t host_now = HostTime();
  return host_now - std::min(host_now, static_cast<uint64_t>(std::max(now - ended, 0.0) * 1e9));
}

}  // namespace

Stream::Stream(mtl::Device* device) {
  const objc::AutoreleasePool pool;
  queue_ = Send(device, mtl::kNewCommandQueue);
  if (queue_ == nullptr) throw OutOfMemory("Metal could not make a command queue");
}

// Commands that were never submitted are dropped, since nobody could read their results.
Stream::~Stream() {
  const objc::AutoreleasePool pool;
  for (const Work& work : pending_) Send(work.commands, mtl::kWaitUntilCompleted);
}

void Stream::Record(std::string_view what, const std::function<void(const Batch&)>& encode) {
  const objc::AutoreleasePool pool;
  const std::scoped_lock lock(mutex_);
  RetireCompleted();
  if (open_.commands == nullptr) {
    open_.commands = objc::Ref<mtl::CommandBuffer>::Retain(Send(queue_, mtl::kCommandBuffer));
    if (open_.commands == nullptr) throw OutOfMemory("Metal could not make a command buffer");
    open_.ticket = submitted_ + 1;
  }
  encode({open_.commands, open_.ticket, &open_.kept});
  if (std::ranges::count(open_.contents, what) == 0) open_.contents.emplace_back(what);
  if (++open_.count == kCommandsInBatch) Commit();
}

Ticket Stream::Submit() {
  const objc::AutoreleasePool pool;
  const std::scoped_lock lock(mutex_);
  RequireAlive();
  Commit();
  return submitted_;
}

bool Stream::IsDone(Ticket ticket) {
  const objc::AutoreleasePool pool;
  const std::scoped_lock lock(mutex_);
  RetireCompleted();
  return pending_.empty() || pending_.front().ticket > ticket;
}

void Stream::Wait(Ticket ticket) {
  const objc::AutoreleasePool pool;
  std::unique_lock lock(mutex_);
  RequireAlive();
  if (ticket > submitted_) Commit();
  while (!pending_.empty() && pending_.front().ticket <= ticket) {
    const objc::Ref<mtl::CommandBuffer> oldest = pending_.front().commands;
    lock.unlock();
    Send(oldest, mtl::kWaitUntilCompleted);
    lock.lock();
    RetireCompleted();
  }
}

// Metal times only whole command buffers, so we commit the open one and use its end time.
Timestamp Stream::RecordTime() {
  const objc::AutoreleasePool pool;
  const std::scoped_lock lock(mutex_);
  RequireAlive();
  auto timestamp = std::make_shared<uint64_t>(HostTime());
  Commit();
  if (!pending_.empty()) pending_.back().timestamps.push_back(timestamp);
  return timestamp;
}

void Stream::Commit() {
  if (open_.commands == nullptr) return;
  Send(open_.commands, mtl::kCommit);
  submitted_ = open_.ticket;
  pending_.push_back(std::exchange(open_, {}));
}

void Stream::RetireCompleted() {
  for (; failure_.empty() && !pending_.empty(); pending_.pop_front()) {
    const Work& work = pending_.front();
    const mtl::CommandBufferStatus status = Send(work.commands, mtl::kStatus);
    if (status == mtl::CommandBufferStatus::kError) {
      failure_ = DescribeFailure(work.commands, work.contents);
    } else if (status != mtl::CommandBufferStatus::kCompleted) {
      break;
    } else if (!work.timestamps.empty()) {
      // Command buffers that share no resources can overlap, but time must not run backwards.
      latest_end_ = std::max(latest_end_, EndTimeOf(work.commands));
      for (const auto& timestamp : work.timestamps) *timestamp = std::max(*timestamp, latest_end_);
    }
  }
  RequireAlive();
}

void Stream::RequireAlive() const {
  if (!failure_.empty()) throw DriverError(failure_);
}

}  // namespace refract::runtime::metal
