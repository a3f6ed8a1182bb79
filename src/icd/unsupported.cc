// The optional features that the device does not advertise. Each call fails as the specification's
// appendix on backwards compatibility, or the extension, says that it must.

#include "icd/context.h"
#include "icd/entry.h"
#include "icd/kernel.h"
#include "icd/platform.h"
#include "icd/queue.h"

namespace refract::icd {
namespace {

template <entry::Name kFeature, cl_int kCode, typename... Objects>
void Lacks(const Ref<Objects>&...) {
  Fail(kCode, "the device does not support ", kFeature.text);
}

template <cl_int kCode, typename... First>
constexpr auto kNoSharing = Lacks<"sharing objects with graphics APIs", kCode, First...>;

void AddCoreFeatures(cl_icd_dispatch& table) {
  constexpr auto kNoSubDevices = Lacks<"sub-devices", CL_INVALID_VALUE, Device>;
  REFRACT_ENTRY_AS(CreateSubDevices, kNoSubDevices);
  REFRACT_ENTRY_AS(CreateSubDevicesEXT, kNoSubDevices);
  REFRACT_ENTRY_AS(CreatePipe, (Lacks<"pipes", CL_INVALID_OPERATION, Context>));
  REFRACT_ENTRY_AS(GetPipeInfo, (Lacks<"pipes", CL_INVALID_MEM_OBJECT>));
  REFRACT_ENTRY_AS(CreateProgramWithIL, (Lacks<"SPIR-V programs", CL_INVALID_OPERATION, Context>));
  REFRACT_ENTRY_AS(SetProgramSpecializationConstant,
                   (Lacks<"SPIR-V programs", CL_INVALID_OPERATION, Program>));
  REFRACT_ENTRY_AS(CreateProgramWithBuiltInKernels,
                   (Lacks<"built-in kernels", CL_INVALID_VALUE, Context>));
  REFRACT_ENTRY_AS(SetProgramReleaseCallback,
                   (Lacks<"destructors of global variables", CL_INVALID_OPERATION, Program>));
  REFRACT_ENTRY_AS(EnqueueNativeKernel, (Lacks<"native kernels", CL_INVALID_OPERATION, Queue>));
  REFRACT_ENTRY_AS(SetDefaultDeviceCommandQueue,
                   (Lacks<"queues on the device", CL_INVALID_OPERATION, Context>));
  REFRACT_ENTRY_AS(SetCommandQueueProperty,
                   (Lacks<"changing a queue's properties", CL_INVALID_OPERATION, Queue>));
}

void AddOpenGlSharing(cl_icd_dispatch& table) {
  constexpr auto kCreate = kNoSharing<CL_INVALID_CONTEXT>;
  REFRACT_ENTRY_AS(CreateFromGLBuffer, kCreate);
  REFRACT_ENTRY_AS(CreateFromGLRenderbuffer, kCreate);
  REFRACT_ENTRY_AS(CreateFromGLTexture, kCreate);
  REFRACT_ENTRY_AS(CreateFromGLTexture2D, kCreate);
  REFRACT_ENTRY_AS(CreateFromGLTexture3D, kCreate);
  REFRACT_ENTRY_AS(CreateEventFromGLsyncKHR, kCreate);
  REFRACT_ENTRY_AS(EnqueueAcquireGLObjects, (kNoSharing<CL_INVALID_CONTEXT, Queue>));
  REFRACT_ENTRY_AS(EnqueueReleaseGLObjects, (kNoSharing<CL_INVALID_CONTEXT, Queue>));
  REFRACT_ENTRY_AS(GetGLObjectInfo, (kNoSharing<CL_INVALID_GL_OBJECT, Memory>));
  REFRACT_ENTRY_AS(GetGLTextureInfo, (kNoSharing<CL_INVALID_GL_OBJECT, Memory>));

  constexpr auto kOther = kNoSharing<CL_INVALID_OPERATION>;
  REFRACT_ENTRY_AS(GetGLContextInfoKHR, kOther);
  REFRACT_ENTRY_AS(CreateFromEGLImageKHR, kOther);
  REFRACT_ENTRY_AS(CreateEventFromEGLSyncKHR, kOther);
  REFRACT_ENTRY_AS(EnqueueAcquireEGLObjectsKHR, kOther);
  REFRACT_ENTRY_AS(EnqueueReleaseEGLObjectsKHR, kOther);
}

}  // namespace

// Direct3D's entries have no function type outside Windows, and no loader calls them.
void AddUnsupportedCalls(cl_icd_dispatch& table) {
  AddCoreFeatures(table);
  AddOpenGlSharing(table);
}

}  // namespace refract::icd
