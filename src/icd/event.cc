#include "icd/event.h"

#include "icd/context.h"
#include "icd/entry.h"
#include "icd/scheduler.h"

namespace refract::icd {
namespace {

std::vector<Ref<Event>> LookupEach(std::span<const cl_event> handles, const Ref<Context>& context,
                                   cl_int code) {
  std::vector<Ref<Event>> events;
  for (cl_event handle : handles) {
    events.push_back(Lookup<Event>(handle, code));
    Require(events.back()->context() == context, CL_INVALID_CONTEXT,
            "an event is of another context");
  }
  return events;
}

void WaitForEvents(cl_uint count, const cl_event* events) {
  bool failed = false;
  for (const Ref<Event>& event : LookupEvents(count, events)) {
    failed |= TheScheduler().Wait(*event) != CL_COMPLETE;
  }
  Require(!failed, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "an event ended in an error");
}

Ref<Event> CreateUserEvent(const Ref<Context>& context) {
  return std::make_shared<Event>(context, nullptr, CL_COMMAND_USER);
}

void SetUserEventStatus(const Ref<Event>& event, cl_int status) {
  Require(event->type() == CL_COMMAND_USER, CL_INVALID_EVENT, "it is not a user event");
  Require(status <= CL_COMPLETE, CL_INVALID_VALUE, "the status must be CL_COMPLETE or negative");
  TheScheduler().EndUserEvent(event, status);
}

void SetEventCallback(const Ref<Event>& event, cl_int status,
                      decltype(Event::Callback::function) function, void* user_data) {
  Require(function != nullptr, CL_INVALID_VALUE, "the callback is null");
  Require(status >= CL_COMPLETE && status <= CL_SUBMITTED, CL_INVALID_VALUE,
          "a callback is for CL_SUBMITTED, CL_RUNNING or CL_COMPLETE");
  TheScheduler().AddCallback(event, {status, function, user_data});
}

Info GetEventInfo(const Ref<Event>& event, cl_event_info name) {
  switch (name) {
    case CL_EVENT_REFERENCE_COUNT:
      return Value<cl_uint>(event->reference_count());
    case CL_EVENT_CONTEXT:
      return HandleValue(event->context());
    case CL_EVENT_COMMAND_QUEUE:
      return HandleValue(event->queue());
    case CL_EVENT_COMMAND_TYPE:
      return Value<cl_command_type>(event->type());
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
      return Value<cl_int>(event->status());
    default:
      UnknownQuery(name);
  }
}

Info GetEventProfilingInfo(const Ref<Event>& event, cl_profiling_info name) {
  Require(event->queue() && event->queue()->profiles(), CL_PROFILING_INFO_NOT_AVAILABLE,
          "the event is not from a queue with CL_QUEUE_PROFILING_ENABLE");
  Require(event->status() == CL_COMPLETE, CL_PROFILING_INFO_NOT_AVAILABLE,
          "the command has not completed");
  switch (name) {
    case CL_PROFILING_COMMAND_QUEUED:
      return Value<cl_ulong>(event->times().queued);
    case CL_PROFILING_COMMAND_SUBMIT:
      return Value<cl_ulong>(event->times().submitted);
    case CL_PROFILING_COMMAND_START:
      return Value<cl_ulong>(event->times().started);
    case CL_PROFILING_COMMAND_END:
    case CL_PROFILING_COMMAND_COMPLETE:
      return Value<cl_ulong>(event->times().ended);
    default:
      UnknownQuery(name);
  }
}

}  // namespace

std::vector<Ref<Event>> LookupEvents(cl_uint count, const cl_event* events) {
  Require(count != 0 && events != nullptr, CL_INVALID_VALUE, "the list of events is empty");
  return LookupEach({events, count}, Lookup<Event>(events[0])->context(), CL_INVALID_EVENT);
}

std::vector<Ref<Event>> LookupWaitList(const Queue& queue, cl_uint count, const cl_event* events) {
  Require((count == 0) == (events == nullptr), CL_INVALID_EVENT_WAIT_LIST,
          "the wait list and its length disagree");
  return LookupEach({events, count}, queue.context(), CL_INVALID_EVENT_WAIT_LIST);
}

void AddEventCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(WaitForEvents);
  REFRACT_ENTRY(CreateUserEvent);
  REFRACT_ENTRY(SetUserEventStatus);
  REFRACT_ENTRY(SetEventCallback);
  REFRACT_ENTRY_AS(RetainEvent, Retain<Event>);
  REFRACT_ENTRY_AS(ReleaseEvent, Release<Event>);
  REFRACT_ENTRY(GetEventInfo);
  REFRACT_ENTRY(GetEventProfilingInfo);
}

}  // namespace refract::icd
