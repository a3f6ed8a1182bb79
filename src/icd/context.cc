#include "icd/context.h"

#include "icd/entry.h"
#include "icd/platform.h"

namespace refract::icd {
namespace {

using Notify = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

Ref<Context> NewContext(const cl_context_properties* list, Notify notify, void* user_data) {
  const Properties<cl_context_properties> properties(
      list, {CL_CONTEXT_PLATFORM, CL_CONTEXT_INTEROP_USER_SYNC}, CL_INVALID_PROPERTY);
  if (properties.values.contains(CL_CONTEXT_PLATFORM)) {
    Lookup<Platform>(reinterpret_cast<cl_platform_id>(properties.values.at(CL_CONTEXT_PLATFORM)));
  }
  const cl_context_properties sync = properties.Get(CL_CONTEXT_INTEROP_USER_SYNC, CL_FALSE);
  Require(sync == CL_FALSE || sync == CL_TRUE, CL_INVALID_PROPERTY,
          "CL_CONTEXT_INTEROP_USER_SYNC is neither true nor false");
  CheckCallback(notify, user_data);
  return std::make_shared<Context>(properties.as_given);
}

Ref<Context> CreateContext(const cl_context_properties* properties, cl_uint device_count,
                           const cl_device_id* devices, Notify notify, void* user_data) {
  Require(device_count != 0, CL_INVALID_VALUE, "a context needs a device");
  CheckDevices(device_count, devices);
  return NewContext(properties, notify, user_data);
}

Ref<Context> CreateContextFromType(const cl_context_properties* properties, cl_device_type type,
                                   Notify notify, void* user_data) {
  Ref<Context> context = NewContext(properties, notify, user_data);
  FindDevice(type);
  return context;
}

Info GetContextInfo(const Ref<Context>& context, cl_context_info name) {
  switch (name) {
    case CL_CONTEXT_REFERENCE_COUNT:
      return Value<cl_uint>(context->reference_count());
    case CL_CONTEXT_NUM_DEVICES:
      return Value<cl_uint>(1);
    case CL_CONTEXT_DEVICES:
      return HandleValue(TheDevice());
    case CL_CONTEXT_PROPERTIES:
      return List<cl_context_properties>(context->properties());
    default:
      UnknownQuery(name);
  }
}

void SetContextDestructorCallback(const Ref<Context>& context,
                                  DestructorCallbacks<cl_context>::Function function,
                                  void* user_data) {
  context->destructor_callbacks().Add(function, user_data);
}

}  // namespace

void AddContextCalls(cl_icd_dispatch& table) {
  REFRACT_ENTRY(CreateContext);
  REFRACT_ENTRY(CreateContextFromType);
  REFRACT_ENTRY_AS(RetainContext, Retain<Context>);
  REFRACT_ENTRY_AS(ReleaseContext, Release<Context>);
  REFRACT_ENTRY(GetContextInfo);
  REFRACT_ENTRY(SetContextDestructorCallback);
}

}  // namespace refract::icd
