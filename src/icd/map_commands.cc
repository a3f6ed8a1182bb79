// Mapping and unmapping. Where the host's view is a copy, a map fills it and an unmap writes it
// back.

#include "icd/buffer.h"
#include "icd/entry.h"
#include "icd/event.h"
#include "icd/image.h"

namespace refract::icd {
namespace {

void CheckMapFlags(const Memory& memory, cl_map_flags flags) {
  Require(flags <= CL_MAP_WRITE_INVALIDATE_REGION, CL_INVALID_VALUE,
          "the flags are unknown, or exclude each other");
  if ((flags & CL_MAP_READ) != 0) memory.CheckHostMayRead();
  if (flags > CL_MAP_READ) memory.CheckHostMayWrite();
}

void* Map(Command command, const Ref<Memory>& memory, cl_map_flags flags, const Box& box,
          cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  CheckMapFlags(*memory, flags);
  const Pitches& pitches = memory->description().pitches;
  std::byte* pointer = memory->HostView() + pitches.OffsetOf(box.origin);
  const bool fills = memory->IsHostViewACopy() && flags != CL_MAP_WRITE_INVALIDATE_REGION;
  command.run = [=] {
    if (fills) memory->Read(box, pointer, pitches);
  };
  Deliver(std::move(command), wait_count, wait_list, event);
  memory->AddMapping({pointer, box, flags != CL_MAP_READ});
  return pointer;
}

void* EnqueueMapBuffer(const Ref<Queue>& queue, const Ref<Buffer>& buffer, cl_bool blocking,
                       cl_map_flags flags, size_t offset, size_t size, cl_uint wait_count,
                       const cl_event* wait_list, cl_event* event) {
  const Box box = buffer->BoxOf(Triple{offset, 0, 0}.data(), Triple{size, 1, 1}.data());
  return Map({queue, CL_COMMAND_MAP_BUFFER, nullptr, blocking}, buffer, flags, box, wait_count,
             wait_list, event);
}

void* EnqueueMapImage(const Ref<Queue>& queue, const Ref<Image>& image, cl_bool blocking,
                      cl_map_flags flags, const size_t* origin, const size_t* region,
                      size_t* row_pitch, size_t* slice_pitch, cl_uint wait_count,
                      const cl_event* wait_list, cl_event* event) {
  const Box box = image->BoxOf(origin, region);
  Require(row_pitch != nullptr && (slice_pitch != nullptr || image->slice_pitch() == 0),
          CL_INVALID_VALUE, "there is nowhere to put a pitch");
  *row_pitch = image->row_pitch();
  if (slice_pitch != nullptr) *slice_pitch = image->slice_pitch();
  return Map({queue, CL_COMMAND_MAP_IMAGE, nullptr, blocking}, image, flags, box, wait_count,
             wait_list, event);
}

void EnqueueUnmapMemObject(const Ref<Queue>& queue, const Ref<Memory>& memory, void* pointer,
                           cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  // Check the wait list first, because a call that fails must leave the mapping in place.
  LookupWaitList(*queue, wait_count, wait_list);
  const Memory::Mapping mapping = memory->TakeMapping(pointer);
  const auto write_back = [=] {
    if (!mapping.writes || !memory->IsHostViewACopy()) return;
    memory->Write(mapping.box, static_cast<std::byte*>(pointer), memory->description().pitches);
  };
  Deliver({queue, CL_COMMAND_UNMAP_MEM_OBJECT, write_back}, wait_count, wait_list, event);
}

}  // namespace

void AddMapCommands(cl_icd_dispatch& table) {
  REFRACT_ENTRY(EnqueueMapBuffer);
  REFRACT_ENTRY(EnqueueMapImage);
  REFRACT_ENTRY(EnqueueUnmapMemObject);
}

}  // namespace refract::icd
