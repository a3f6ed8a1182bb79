// Feeds the commands of every queue into the device's one stream.
//
// A command is ready once everything that it depends on has ended, or is ahead of it in the stream.
// It depends on its wait list, and on the previous command in its lane. An in-order queue is one
// lane. In an out-of-order queue each command is a lane of its own, and waits for the queue's
// barriers. All the ready commands form one batch, which is recorded, submitted and waited for.
// Meanwhile the application can enqueue the next batch.
//
// One thread at a time runs a batch. If an application thread is waiting anyway, it runs the batch,
// which saves two thread switches. Otherwise our worker thread does. Only the worker calls the
// callbacks of commands, because a waiting thread may hold a lock that they need.
#pragma once

#include <atomic>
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
  // Wakes the worker now. Without this, commands can wait a fraction of a millisecond before they
  // start.
  void Flush();
  // Gives the status that the event ended with.
  cl_int Wait(Event& event);
  // If the queue is in order, and its last command is a launch that has not started, this waits for
  // it and returns true. That finishes the queue, at less cost than a marker.
  bool WaitForLastLaunch(const Queue& queue);

  // If either of these makes a callback due, it calls that callback before it returns.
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
    uint64_t number = 0;  // Tasks are numbered in the order in which they were enqueued.
    // The number of events at the start of `waits` that are known not to block this task.
    size_t waits_met = 0;
    // The number of events at the start of `waits` that the application listed. The others only
    // order the task, and their failure does not fail it.
    size_t waits_listed = 0;
    runtime::Timestamp started;
    runtime::Timestamp ended;
  };

  struct DueCallback {
    void operator()() const;
    Ref<Event> event;
    Event::Callback callback;
  };

  [[noreturn]] void Work();
  void WaitForWork(Lock& lock);
  // Runs batches, or sleeps while it cannot, until `done`.
  void HelpUntil(Lock& lock, const std::function<bool()>& done);
  void WakeWorkerIfNeeded();

  // Adds the lane to ready_, or else to the blocked lanes of the event that its first command
  // waits for.
  void Examine(Lane lane);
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
  std::map<Lane, std::deque<Task>> waiting_;  // No list is empty.
  std::map<uint64_t, Lane> ready_;            // The key is the number of the lane's first command.
  uint64_t enqueued_ = 0;
  std::deque<DueCallback> due_;  // A callback stays at the front until it has returned.
  bool is_running_batch_ = false;
  bool is_napping_ = false;  // The worker will look for work soon, without being woken.
  bool is_woken_ = false;    // The worker was asked to work, since it last went to sleep.
  std::atomic<uint64_t> batches_ended_ = 0;  // Waiting threads poll it without the lock.
};

Scheduler& TheScheduler();

}  // namespace refract::icd
