// Reading, writing, copying and filling buffers.

#include <bit>

#include "icd/buffer.h"
#include "icd/entry.h"
#include "icd/queue.h"

namespace refract::icd {
namespace {

using Rows = std::vector<runtime::BufferCopy>;

void CheckPointer(const void* pointer) {
  Require(pointer != nullptr, CL_INVALID_VALUE, "the host pointer is null");
}

// OpenCL allows a size of 0, which the runtime does not.
Rows OneRow(size_t from, size_t to, size_t size) {
  return size == 0 ? Rows() : Rows{{from, to, size}};
}

// A pitch of 0 means no gap.
Pitches RectanglePitches(const Triple& size, size_t row, size_t slice) {
  if (row == 0) row = size[0];
  const size_t tight_slice = SaturatingProduct(row, size[1]);
  if (slice == 0) slice = tight_slice;
  Require(row >= size[0], CL_INVALID_VALUE, "a row pitch is less than the region's width");
  Require(slice >= tight_slice, CL_INVALID_VALUE, "a slice pitch is less than the region's rows");
  Require(slice % row == 0, CL_INVALID_VALUE, "a slice pitch is not a whole number of rows");
  return {1, row, slice};
}

Placement PlaceInBuffer(const Buffer& buffer, const Box& box, size_t row, size_t slice) {
  const Pitches pitches = RectanglePitches(box.size, row, slice);
  return {buffer.StartOf(pitches.OffsetOf(box.origin), pitches.SpanOf(box.size)), pitches};
}

Placement PlaceInHost(const Box& box, size_t row, size_t slice) {
  const Pitches pitches = RectanglePitches(box.size, row, slice);
  const size_t offset = pitches.OffsetOf(box.origin);
  Require(SaturatingSum(offset, pitches.SpanOf(box.size)) <= PTRDIFF_MAX, CL_INVALID_VALUE,
          "the region goes past the end of the host's memory");
  return {offset, pitches};
}

// Each read from the device has a high fixed cost, so we read the gaps between the rows too,
// instead of reading each row separately.
void ReadRows(runtime::Buffer& storage, Rows rows, std::byte* host) {
  if (rows.empty()) return;
  const size_t start = rows.front().from;
  if (rows.size() == 1) return storage.Read(start, {host + rows[0].to, rows[0].size});
  runtime::Bytes span(rows.back().from + rows.back().size - start);
  storage.Read(start, span);
  for (runtime::BufferCopy& row : rows) row.from -= start;
  CopyRows(rows, span.data(), host);
}

Command Reading(const Ref<Queue>& queue, cl_command_type type, cl_bool blocking,
                const Ref<Buffer>& buffer, const Rows& rows, void* host) {
  CheckPointer(host);
  buffer->CheckHostMayRead();
  return {queue, type, [=] { ReadRows(*buffer->storage(), rows, static_cast<std::byte*>(host)); },
          blocking};
}

Command Writing(const Ref<Queue>& queue, cl_command_type type, cl_bool blocking,
                const Ref<Buffer>& buffer, const Rows& rows, const void* host) {
  CheckPointer(host);
  buffer->CheckHostMayWrite();
  const auto write = [=] {
    for (const runtime::BufferCopy& row : rows) {
      buffer->storage()->Write(row.to, {static_cast<const std::byte*>(host) + row.from, row.size});
    }
  };
  return {queue, type, write, blocking};
}

Command Copying(const Ref<Queue>& queue, cl_command_type type, const Ref<Buffer>& source,
                const Ref<Buffer>& target, const Rows& rows) {
  Require(source->storage() != target->storage() || !Overlap(rows), CL_MEM_COPY_OVERLAP,
          "the source and the destination overlap");
  if (rows.empty()) return {queue, type};
  return {queue, type, [=] { target->storage()->CopyFrom(*source->storage(), rows); }};
}

Command EnqueueReadBuffer(const Ref<Queue>& queue, const Ref<Buffer>& buffer, cl_bool blocking,
                          size_t offset, size_t size, void* host) {
  return Reading(queue, CL_COMMAND_READ_BUFFER, blocking, buffer,
                 OneRow(buffer->StartOf(offset, size), 0, size), host);
}

Command EnqueueWriteBuffer(const Ref<Queue>& queue, const Ref<Buffer>& buffer, cl_bool blocking,
                           size_t offset, size_t size, const void* host) {
  return Writing(queue, CL_COMMAND_WRITE_BUFFER, blocking, buffer,
                 OneRow(0, buffer->StartOf(offset, size), size), host);
}

Command EnqueueCopyBuffer(const Ref<Queue>& queue, const Ref<Buffer>& source,
                          const Ref<Buffer>& target, size_t from, size_t to, size_t size) {
  return Copying(queue, CL_COMMAND_COPY_BUFFER, source, target,
                 OneRow(source->StartOf(from, size), target->StartOf(to, size), size));
}

Command EnqueueReadBufferRect(const Ref<Queue>& queue, const Ref<Buffer>& buffer, cl_bool blocking,
                              const size_t* origin, const size_t* host_origin, const size_t* region,
                              size_t row, size_t slice, size_t host_row, size_t host_slice,
                              void* host) {
  const Box box = MakeBox(origin, region);
  return Reading(queue, CL_COMMAND_READ_BUFFER_RECT, blocking, buffer,
                 RowsOf(box.size, PlaceInBuffer(*buffer, box, row, slice),
                        PlaceInHost(MakeBox(host_origin, region), host_row, host_slice)),
                 host);
}

Command EnqueueWriteBufferRect(const Ref<Queue>& queue, const Ref<Buffer>& buffer, cl_bool blocking,
                               const size_t* origin, const size_t* host_origin,
                               const size_t* region, size_t row, size_t slice, size_t host_row,
                               size_t host_slice, const void* host) {
  const Box box = MakeBox(origin, region);
  return Writing(queue, CL_COMMAND_WRITE_BUFFER_RECT, blocking, buffer,
                 RowsOf(box.size, PlaceInHost(MakeBox(host_origin, region), host_row, host_slice),
                        PlaceInBuffer(*buffer, box, row, slice)),
                 host);
}

Command EnqueueCopyBufferRect(const Ref<Queue>& queue, const Ref<Buffer>& source,
                              const Ref<Buffer>& target, const size_t* source_origin,
                              const size_t* target_origin, const size_t* region, size_t source_row,
                              size_t source_slice, size_t target_row, size_t target_slice) {
  const Box box = MakeBox(source_origin, region);
  const Placement from = PlaceInBuffer(*source, box, source_row, source_slice);
  const Placement to =
      PlaceInBuffer(*target, MakeBox(target_origin, region), target_row, target_slice);
  Require(source != target || from.pitches.row == to.pitches.row ||
              from.pitches.slice == to.pitches.slice,
          CL_INVALID_VALUE, "a copy within one buffer cannot change both pitches");
  return Copying(queue, CL_COMMAND_COPY_BUFFER_RECT, source, target, RowsOf(box.size, from, to));
}

Command EnqueueFillBuffer(const Ref<Queue>& queue, const Ref<Buffer>& buffer, const void* pattern,
                          size_t pattern_size, size_t offset, size_t size) {
  const runtime::Bytes copy = CheckPattern(pattern, pattern_size, offset, size);
  const size_t start = buffer->StartOf(offset, size);
  if (size == 0) return {queue, CL_COMMAND_FILL_BUFFER};
  return {queue, CL_COMMAND_FILL_BUFFER, [=] { buffer->storage()->Fill(start, size, copy); }};
}

}  // namespace

runtime::Bytes CheckPattern(const void* pattern, size_t pattern_size, size_t offset, size_t size) {
  Require(pattern != nullptr, CL_INVALID_VALUE, "the pattern is null");
  Require(std::has_single_bit(pattern_size) && pattern_size <= sizeof(cl_long16), CL_INVALID_VALUE,
          "a pattern's size is a power of two up to 128, not ", pattern_size);
  Require(offset % pattern_size == 0 && size % pattern_size == 0, CL_INVALID_VALUE,
          "the offset and the size must be multiples of the pattern's size");
  const auto* first = static_cast<const std::byte*>(pattern);
  return {first, first + pattern_size};
}

void AddBufferCommands(cl_icd_dispatch& table) {
  REFRACT_ENTRY(EnqueueReadBuffer);
  REFRACT_ENTRY(EnqueueWriteBuffer);
  REFRACT_ENTRY(EnqueueCopyBuffer);
  REFRACT_ENTRY(EnqueueReadBufferRect);
  REFRACT_ENTRY(EnqueueWriteBufferRect);
  REFRACT_ENTRY(EnqueueCopyBufferRect);
  REFRACT_ENTRY(EnqueueFillBuffer);
}

}  // namespace refract::icd
