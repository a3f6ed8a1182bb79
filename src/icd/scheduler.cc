#include "icd/scheduler.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <span>
#include <thread>
#include <utility>

#include "icd/device.h"
#include "icd/exit.h"
#include "icd/fork.h"
#include "platform/dynamic_library.h"

namespace refract::icd {
namespace {

// The device idles while a batch is recorded, so we limit the size of a batch.
constexpr size_t kLargestBatch = 256;
// A callback may be waiting for the thread that is ending, so that thread cannot wait for ever.
constexpr std::chrono::seconds kPatienceWithCallbacks(1);

// Waking the worker is slow, and is wasted if the application then waits and so runs the command
// itself. So while commands keep coming, the worker sleeps only in short naps and checks for
// commands after each one.
constexpr std::chrono::microseconds kNap(200);
constexpr int kNapsAfterACommand = 10;
constexpr size_t kCommandsWorthWaking = 32;
// A sleeping thread wakes tens of microseconds after its batch has ended. So a waiting thread polls
// for this long before it sleeps.
constexpr std::chrono::milliseconds kPollingTime(5);

// Whether the command returns data to the host. Such a command ends its batch, so that later
// commands do not delay it.
bool GivesData(cl_command_type type) {
  return type == CL_COMMAND_READ_BUFFER || type == CL_COMMAND_READ_BUFFER_RECT ||
         type == CL_COMMAND_READ_IMAGE || type == CL_COMMAND_MAP_BUFFER ||
         type == CL_COMMAND_MAP_IMAGE || type == CL_COMMAND_SVM_MAP;
}

bool IsLaunch(cl_command_type type) {
  return type == CL_COMMAND_NDRANGE_KERNEL || type == CL_COMMAND_TASK;
}

// Whether the command can end as soon as it is in the device's stream. A write has then copied the
// host's bytes, and every later command will run after it. That is not enough if the host can see
// the buffer without a command, or wants to know when the write really ended.
bool EndsWhenRecorded(const Event& event, const runtime::DeviceInfo& device) {
  return event.type() == CL_COMMAND_WRITE_BUFFER && !event.queue()->profiles() &&
         !device.shares_host_memory && device.target == Target::kSpirv && !device.is_cpu;
}

// Waits once for the condition. exit() need not wait for a thread that sleeps.
void Sleep(std::condition_variable& condition, std::unique_lock<std::mutex>& lock,
           bool is_nap = false) {
  {
    const Pause pause;
    if (is_nap) {
      condition.wait_for(lock, kNap);
    } else {
      condition.wait(lock);
    }
    lock.unlock();
  }
  lock.lock();
}

}  // namespace

// Keeps a thread from ending while commands that it enqueued can still run. exit() destroys
// thread-local objects before anything else, so the worker is not caught inside a library, such as
// the Vulkan driver, whose static objects are being destroyed.
class Scheduler::ThreadWatch {
 public:
  explicit ThreadWatch(Scheduler& scheduler) : scheduler_(scheduler) {}

  ~ThreadWatch() {
    is_gone_ = true;
    if (IsForkedChild()) return;
    const Activity activity;
    Lock lock(scheduler_.mutex_);
    scheduler_.HelpUntil(lock, [&] {
      return token_.use_count() == 1 || !(scheduler_.is_running_batch_ || scheduler_.CanRunBatch());
    });
    scheduler_.progress_.wait_for(lock, kPatienceWithCallbacks,
                                  [&] { return scheduler_.due_.empty(); });
  }

  // Returns null if the thread's watch has already been destroyed.
  static std::shared_ptr<const void> TokenOfThisThread(Scheduler& scheduler) {
    if (is_gone_) return nullptr;
    thread_local const ThreadWatch watch(scheduler);
    return watch.token_;
  }

 private:
  static inline thread_local bool is_gone_ = false;
  Scheduler& scheduler_;
  std::shared_ptr<const void> token_ = std::make_shared<char>();
};

void Scheduler::DueCallback::operator()() const {
  const cl_int status = event->status();
  callback.function(HandleOf(event), status < 0 ? status : callback.status, callback.user_data);
}

Scheduler::Scheduler(runtime::Device& device) : device_(device) {
  platform::KeepThisBinaryLoaded();  // The thread never stops.
  std::thread([this] { Work(); }).detach();
}

void Scheduler::Enqueue(const Ref<Event>& event, std::vector<Ref<Event>> waits,
                        std::function<void()> run, bool will_wait) {
  Task task = {event, std::move(waits), std::move(run), ThreadWatch::TokenOfThisThread(*this)};
  task.waits_listed = task.waits.size();
  Queue& queue = *event->queue();
  Lane lane = &queue;
  if (!queue.is_in_order()) {
    lane = event.get();
    const std::vector<Ref<Event>> earlier = queue.Admit(event, !task.waits.empty());
    task.waits.insert(task.waits.end(), earlier.begin(), earlier.end());
  }
  if (queue.profiles()) event->times_.queued = runtime::HostTime();
  const Lock lock(mutex_);
  task.number = enqueued_++;
  std::deque<Task>& tasks = waiting_[lane];
  tasks.push_back(std::move(task));
  if (tasks.size() == 1) Examine(lane);
  if (!will_wait && (!is_napping_ || tasks.size() == kCommandsWorthWaking)) WakeWorkerIfNeeded();
}

void Scheduler::Flush() {
  const Lock lock(mutex_);
  WakeWorkerIfNeeded();
}

cl_int Scheduler::Wait(Event& event) {
  Lock lock(mutex_);
  event.is_awaited_ = true;
  HelpUntil(lock, [&] { return event.has_ended(); });
  return event.status();
}

bool Scheduler::WaitForLastLaunch(const Queue& queue) {
  Ref<Event> launch;  // It must be destroyed without the lock.
  Lock lock(mutex_);
  const auto lane = waiting_.find(&queue);
  if (lane == waiting_.end() || !IsLaunch(lane->second.back().event->type())) return false;
  launch = lane->second.back().event;
  launch->is_awaited_ = true;
  HelpUntil(lock, [&] { return launch->has_ended(); });
  return true;
}

void Scheduler::AddCallback(const Ref<Event>& event, Event::Callback callback) {
  Lock lock(mutex_);
  if (event->status() > callback.status) {
    // The callbacks are sorted in the order in which they become due.
    event->callbacks_.insert(std::ranges::upper_bound(event->callbacks_, callback.status,
                                                      std::greater(), &Event::Callback::status),
                             callback);
    return;
  }
  lock.unlock();
  DueCallback{event, callback}();
}

void Scheduler::EndUserEvent(const Ref<Event>& event, cl_int status) {
  std::deque<DueCallback> due;
  Lock lock(mutex_);
  Require(!event->has_ended(), CL_INVALID_OPERATION, "the event's status has been set already");
  event->outcome_ = status;
  Advance(event, status, due);
  progress_.notify_all();
  WakeWorkerIfNeeded();
  lock.unlock();
  for (const DueCallback& callback : due) callback();
}

void Scheduler::Work() {
  const Activity activity;
  Lock lock(mutex_);
  while (true) {
    WaitForWork(lock);
    if (due_.empty()) {
      RunBatch(lock);
      continue;
    }
    std::optional<DueCallback> callback = std::move(due_.front());
    lock.unlock();
    {
      const Pause pause;  // The application's code may wait for the thread that exits.
      (*callback)();
    }
    callback.reset();
    lock.lock();
    due_.pop_front();
    progress_.notify_all();
  }
}

void Scheduler::WaitForWork(Lock& lock) {
  uint64_t seen = enqueued_;
  for (int naps = 0; due_.empty() && !CanRunBatch(); ++naps) {
    if (std::exchange(seen, enqueued_) != enqueued_) naps = 0;
    is_napping_ = naps < kNapsAfterACommand;
    // An application that ran a batch during our nap will probably run the next one too, and sooner
    // than it could take the result from us.
    uint64_t ended = 0;
    is_woken_ = false;
    do {
      ended = batches_ended_;
      Sleep(work_, lock, is_napping_);
    } while (is_napping_ && !is_woken_ && batches_ended_ != ended);
    is_napping_ = false;
  }
}

void Scheduler::HelpUntil(Lock& lock, const std::function<bool()>& done) {
  const auto polling_end = std::chrono::steady_clock::now() + kPollingTime;
  // On a CPU, polling would take time from the kernel itself.
  const auto may_poll = [&] {
    return !device_.info().is_cpu && std::chrono::steady_clock::now() < polling_end;
  };
  while (!done()) {
    if (CanRunBatch()) {
      RunBatch(lock);
    } else if (is_running_batch_ && may_poll()) {
      const uint64_t ended = batches_ended_;
      lock.unlock();
      while (batches_ended_ == ended && may_poll()) continue;
      lock.lock();
    } else {
      Sleep(progress_, lock);
    }
  }
  WakeWorkerIfNeeded();
}

void Scheduler::WakeWorkerIfNeeded() {
  if (due_.empty() && !CanRunBatch()) return;
  is_woken_ = true;
  work_.notify_one();
}

// This is called only between batches. So an event whose status is CL_RUNNING belongs to the batch
// that is being gathered, and blocks nothing.
void Scheduler::Examine(Lane lane) {
  Task& first = waiting_.at(lane).front();
  for (; first.waits_met < first.waits.size(); ++first.waits_met) {
    Event& wait = *first.waits[first.waits_met];
    if (wait.status() > CL_RUNNING) return wait.blocked_lanes_.push_back(lane);
  }
  ready_.emplace(first.number, lane);
}

bool Scheduler::CanRunBatch() const { return !is_running_batch_ && !ready_.empty(); }

std::vector<Scheduler::Task> Scheduler::TakeBatch() {
  std::vector<Task> batch;
  while (batch.size() < kLargestBatch && !ready_.empty()) {
    // Take the oldest command first, so that a busy queue cannot starve the others.
    Lane lane = ready_.extract(ready_.begin()).mapped();
    std::deque<Task>& tasks = waiting_.at(lane);
    const Ref<Event>& event = batch.emplace_back(std::move(tasks.front())).event;
    tasks.pop_front();
    if (tasks.empty()) {
      waiting_.erase(lane);
    } else {
      Examine(lane);
    }
    Advance(event, CL_RUNNING, due_);
    if (event->is_awaited_ || GivesData(event->type())) break;
  }
  return batch;
}

void Scheduler::RunBatch(Lock& lock) {
  std::vector<Task> batch = TakeBatch();
  is_running_batch_ = true;
  WakeWorkerIfNeeded();
  lock.unlock();
  Execute(batch);
  lock.lock();
  for (Task& task : batch) {
    Advance(task.event, task.event->outcome_, due_);
    task.thread = nullptr;
  }
  is_running_batch_ = false;
  ++batches_ended_;
  progress_.notify_all();
  WakeWorkerIfNeeded();
  // Destroying an object can run the application's callbacks, so we must not hold the lock.
  lock.unlock();
  batch.clear();
  {
    const Pause pause;
  }  // Lets exit() stop a thread that never runs out of work.
  lock.lock();
}

void Scheduler::Execute(std::vector<Task>& batch) {
  const auto attempt = [](std::span<Task> tasks, const auto& work) {
    try {
      work();
    } catch (const std::exception& exception) {
      const cl_int code = Report("an enqueued command", exception);
      for (const Task& task : tasks) {
        task.event->outcome_ = code;
        task.event->queue()->NoteFailure();
      }
    }
  };
  for (Task& task : batch) attempt({&task, 1}, [&] { Record(task); });
  const auto can_end = [&](const Task& task) {
    return EndsWhenRecorded(*task.event, device_.info());
  };
  // The stream has started any large write. A small one goes with the commands that follow it.
  if (!std::ranges::all_of(batch, can_end)) attempt(batch, [&] { device_.Wait(device_.Submit()); });
  if (std::ranges::any_of(batch, [](const Task& task) { return IsLaunch(task.event->type()); }))
    NoteLaunch();

  for (Task& task : batch) {
    // An application that sees the event end expects the command to have let go of its objects.
    task.run = nullptr;
    if (task.ended == nullptr) continue;
    // The device's times are converted to the host's clock only approximately, so we clamp them to
    // keep them in order.
    Event::Times& times = task.event->times_;
    times.started = std::max(times.submitted, *task.started);
    times.ended = times.started + (std::max(*task.started, *task.ended) - *task.started);
  }
}

void Scheduler::Record(Task& task) {
  Event& event = *task.event;
  if (std::ranges::any_of(std::span(task.waits).first(task.waits_listed),
                          [](const Ref<Event>& wait) { return wait->outcome_ < 0; })) {
    event.outcome_ = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    return;
  }
  const bool timed = event.queue()->profiles();
  if (timed) {
    event.times_.submitted = runtime::HostTime();
    task.started = device_.RecordTime();
  }
  if (task.run) task.run();
  if (timed) task.ended = device_.RecordTime();
}

void Scheduler::Advance(const Ref<Event>& event, cl_int status, std::deque<DueCallback>& due) {
  event->status_ = status;
  for (Lane lane : std::exchange(event->blocked_lanes_, {})) Examine(lane);
  std::erase_if(event->callbacks_, [&](const Event::Callback& callback) {
    if (status <= callback.status) due.push_back({event, callback});
    return status <= callback.status;
  });
}

Scheduler& TheScheduler() {
  static auto* const scheduler = new Scheduler(TheDevice()->driver());
  return *scheduler;
}

}  // namespace refract::icd
