#include "icd/queue.h"

#include "icd/context.h"
#include "icd/device.h"
#include "icd/entry.h"
#include "icd/event.h"
#include "icd/scheduler.h"

namespace refract::icd {
namespace {

Ref<Queue> NewQueue(const Ref<Context>& context, cl_command_queue_properties flags,
                    std::vector<cl_queue_properties> properties) {
  constexpr cl_command_queue_properties kKnown = (CL_QUEUE_ON_DEVICE_DEFAULT << 1) - 1;
  Require((flags & ~kKnown) == 0, CL_INVALID_VALUE, "the queue's properties have unknown bits");
  Require((flags & (CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT)) == 0,
          CL_INVALID_QUEUE_PROPERTIES, "the device has queues only on the host");
  return std::make_shared<Queue>(context, flags, std::move(properties));
}

Ref<Queue> CreateCommandQueue(const Ref<Context>& context, const Ref<Device>&,
                              cl_command_queue_properties flags) {
  return NewQueue(context, flags, {});
}

Ref<Queue> CreateCommandQueueWithProperties(const Ref<Context>& context, const Ref<Device>&,
                                            const cl_queue_properties* list) {
  const Properties<cl_queue_properties> properties(list, {CL_QUEUE_PROPERTIES, CL_QUEUE_SIZE},
                                                   CL_INVALID_VALUE);
  Ref<Queue> queue = NewQueue(context, properties.Get(CL_QUEUE_PROPERTIES, 0), properties.as_given);
  Require(!properties.values.contains(CL_QUEUE_SIZE), CL_INVALID_VALUE,
          "only a queue on the device has a size");
  return queue;
}

Info GetCommandQueueInfo(const Ref<Queue>& queue, cl_command_queue_info name) {
  switch (name) {
    case CL_QUEUE_REFERENCE_COUNT:
      return Value<cl_uint>(queue->reference_count());
    case CL_QUEUE_CONTEXT:
      return HandleValue(queue->context());
    case CL_QUEUE_DEVICE:
      return HandleValue(TheDevice());
    case CL_QUEUE_PROPERTIES:
      return Value<cl_command_queue_properties>(queue->flags());
    case CL_QUEUE_PROPERTIES_ARRAY:
      return List<cl_queue_properties>(queue->properties());
    case CL_QUEUE_DEVICE_DEFAULT:
      return Value<void*>(nullptr);
    case CL_QUEUE_SIZE:
      Fail(CL_INVALID_COMMAND_QUEUE, "only a queue on the device has a size");
    default:
      UnknownQuery(name);
  }
}

void Flush(const Ref<Queue>&) { TheScheduler().Flush(); }

void ReportEarlierFailure(bool failed) {
  Require(!failed, CL_OUT_OF_RESOURCES, "the device failed an earlier command of this queue");
}

void Finish(const Ref<Queue>& queue) {
  if (TheScheduler().WaitForLastLaunch(*queue)) return ReportEarlierFailure(queue->TakeFailure());
  Deliver({queue, CL_COMMAND_MARKER, nullptr, CL_TRUE}, 0, nullptr, nullptr);
}

Command EnqueueMarkerWithWaitList(const Ref<Queue>& queue) { return {queue, CL_COMMAND_MARKER}; }

Command EnqueueBarrierWithWaitList(const Ref<Queue>& queue) { return {queue, CL_COMMAND_BARRIER}; }

void EnqueueMarker(const Ref<Queue>& queue, cl_event* event) {
  Require(event != nullptr, CL_INVALID_VALUE, "a marker needs an event");
  Deliver({queue, CL_COMMAND_MARKER}, 0, nullptr, event);
}

// In an in-order queue every command already acts as a barrier.
void EnqueueBarrier(const Ref<Queue>& queue) {
  if (!queue->is_in_order()) Deliver({queue, CL_COMMAND_BARRIER}, 0, nullptr, nullptr);
}

void EnqueueWaitForEvents(const Ref<Queue>& queue, cl_uint count, const cl_event* events) {
  LookupEvents(count, events);
  Deliver({queue, CL_COMMAND_BARRIER}, count, events, nullptr);
}

}  // namespace

std::vector<Ref<Event>> Queue::Admit(const Ref<Event>& command, bool has_wait_list) {
  const auto is_pending = [](const Ref<Event>& event) { return event && !event->has_ended(); };
  const bool is_barrier = command->type() == CL_COMMAND_BARRIER;
  const std::lock_guard lock(mutex_);
  std::vector<Ref<Event>> earlier = {last_barrier_.lock()};
  if ((is_barrier || command->type() == CL_COMMAND_MARKER) && !has_wait_list) {
    for (const auto& each : std::exchange(unfinished_, {})) earlier.push_back(each.lock());
  }
  while (!unfinished_.empty() && !is_pending(unfinished_.front().lock())) unfinished_.pop_front();
  unfinished_.push_back(command);
  if (is_barrier) last_barrier_ = command;
  std::erase_if(earlier, std::not_fn(is_pending));
  return earlier;
}

void Deliver(Command command, cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  std::vector<Ref<Event>> waits = LookupWaitList(*command.queue, wait_count, wait_list);
  const auto done = std::make_shared<Event>(command.queue->context(), command.queue, command.type);
  Scheduler& scheduler = TheScheduler();
  scheduler.Enqueue(done, std::move(waits), std::move(command.run), command.blocking != CL_FALSE);
  if (command.blocking != CL_FALSE) {
    const cl_int status = scheduler.Wait(*done);
    const bool failed = command.queue->TakeFailure();
    Require(status == CL_COMPLETE, status, "the command did not complete");
    ReportEarlierFailure(failed);
  }
  if (event != nullptr) *event = Publish(done);
}

void AddQueueCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(CreateCommandQueue);
  REFRACT_ENTRY(CreateCommandQueueWithProperties);
  REFRACT_ENTRY_AS(RetainCommandQueue, Retain<Queue>);
  REFRACT_ENTRY_AS(ReleaseCommandQueue, Release<Queue>);
  REFRACT_ENTRY(GetCommandQueueInfo);
  REFRACT_ENTRY(Flush);
  REFRACT_ENTRY(Finish);
  REFRACT_ENTRY(EnqueueMarkerWithWaitList);
  REFRACT_ENTRY(EnqueueBarrierWithWaitList);
  REFRACT_ENTRY(EnqueueMarker);
  REFRACT_ENTRY(EnqueueBarrier);
  REFRACT_ENTRY(EnqueueWaitForEvents);
}

}  // namespace refract::icd
