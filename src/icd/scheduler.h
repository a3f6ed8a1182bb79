// Feeds the commands of every queue into the device's one stream.
//
// A command is ready once the one before it in its queue, and those in its wait list, have ended or
// are ahead of it in the stream. All that are ready go as one batch: they are recorded, submitted
// together and waited for, and meanwhile the application enqueues the next batch.
//
// One thread at a time runs a batch. A thread that is waiting anyway does it, which saves two
// switches of thread; otherwise the worker does. Callbacks for commands are left to the worker,
// since a waiting thread may hold a lock that they take.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "icd/event.h"
#include "runtime/device.h"

namespace refract::icd {

class Scheduler {
 public:
  // Starts the worker, which never stops.
  explicit Scheduler(runtime::Device& device);

  // If the caller `will_wait`, the worker is left asleep.
  void Enqueue(const Ref<Event>& event, std::vector<Ref<Event>> waits, std::function<void()> run,
               bool will_wait);
  // Gives the status that the event ended with.
  cl_int Wait(Event& event);

  // Both call the callbacks that are due at once before they return.
  void AddCallback(const Ref<Event>& event, Event::Callback callback);
  void EndUserEvent(const Ref<Event>& event, cl_int status);

 private:
  using Lock = std::unique_lock<std::mutex>;
  class ThreadWatch;

  struct Task {
    Ref<Event> event;
    std::vector<Ref<Event>> waits;
    std::function<void()> run;
    std::shared_ptr<const void> thread;  // The token of the thread that enqueued it.
    uint64_t number = 0;                 // In the order of enqueuing.
    size_t waits_met = 0;  // How many of the first waits are known to hold it back no longer.
    runtime::Timestamp started;
    runtime::Timestamp ended;
  };

  struct DueCallback {
    void operator()() const;
    Ref<Event> event;
    Event::Callback callback;
  };

  [[noreturn]] void Work();
  // Runs batches, or sleeps while it cannot, until `done`.
  void HelpUntil(Lock& lock, const std::function<bool()>& done);
  void WakeWorkerIfNeeded();

  // Lists the queue as ready, or else on the event that its first command waits for.
  void Examine(const Queue* queue);
  bool CanRunBatch() const;
  std::vector<Task> TakeBatch();
  void RunBatch(Lock& lock);
  // These two are called without the lock.
  void Execute(std::vector<Task>& batch);
  void Record(Task& task);

  void Advance(const Ref<Event>& event, cl_int status, std::deque<DueCallback>& due);

  runtime::Device& device_;
  std::mutex mutex_;  // Guards what follows, and the private fields of events.
  std::condition_variable progress_;
  std::condition_variable work_;
  std::map<const Queue*, std::deque<Task>> waiting_;  // No list is empty.
  std::map<uint64_t, const Queue*> ready_;            // By the number of the first command.
  uint64_t enqueued_ = 0;
  std::deque<DueCallback> due_;  // The first stays until it has returned.
  bool is_running_batch_ = false;
};

Scheduler& TheScheduler();

}  // namespace refract::icd
