#include "runtime/report_buffer.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/concat.h"
#include "base/fault_layout.h"
#include "runtime/slots.h"

namespace refract::runtime {
namespace {

namespace layout = fault_layout;

constexpr size_t kWordSize = sizeof(uint32_t);
constexpr size_t kMostShadowBytes = size_t{256} << 20;

uint64_t ProductOf(const Extent& extent) {
  constexpr uint64_t kPlenty = uint64_t{1} << 31;
  return std::min(std::min(uint64_t{extent[0]} * extent[1], kPlenty) * extent[2], kPlenty);
}

size_t SizeOf(const Argument& argument) {
  if (const auto* range = std::get_if<BufferRange>(&argument)) return range->size;
  const auto* memory = std::get_if<WorkgroupMemory>(&argument);
  return memory != nullptr ? memory->size : 0;
}

// The code may need less, since only it knows how many bytes one cell stands for.
size_t CountShadowWords(const Device& device, const EntryPoint& entry_point, const Launch& launch) {
  const uint64_t workgroups = ProductOf(launch.workgroup_count);
  // The code numbers the invocations in 32 bits.
  if (entry_point.stage != Stage::kCompute ||
      workgroups * ProductOf(launch.workgroup_size) > INT32_MAX) {
    return 0;
  }
  // The code rounds up each object's size, and a shader counts one more element of its buffers.
  uint64_t buffer_bytes = 0;
  uint64_t workgroup_bytes = 0;
  for (const HiddenArgument& hidden : entry_point.hidden_arguments) {
    if (hidden.kind == HiddenArgument::Kind::kWorkgroupMemory)
      workgroup_bytes += 2 * uint64_t{hidden.size};
  }
  for (size_t index = 0; index < launch.arguments.size(); ++index) {
    if (!entry_point.resources[index].writable) continue;
    const bool is_buffer = std::holds_alternative<BufferRange>(launch.arguments[index]);
    (is_buffer ? buffer_bytes : workgroup_bytes) += (2 * SizeOf(launch.arguments[index])) + 1;
  }
  const uint64_t words =
      (buffer_bytes * layout::kCellWords) +
      (workgroups * (layout::kWorkgroupWords + (workgroup_bytes * layout::kCellWords)));
  const size_t limit = device.info().limits.buffer_size;
  const size_t room = limit - std::min(limit, 2 * PrintfBuffer::kDefaultSize);
  return std::min<uint64_t>(words, std::min(room, kMostShadowBytes) / kWordSize);
}

bool IsSanitized(uint32_t reserved_words) {
  return kPrintfHeaderWords + reserved_words >= layout::kSizes;
}

// The reflection of MSL may have been edited, so we do not trust the size.
uint32_t CountReservedWords(const EntryPoint& entry_point) {
  const size_t bytes = FindHidden(entry_point, HiddenArgument::Kind::kPrintfBuffer)->size;
  return static_cast<uint32_t>(std::min(bytes, PrintfBuffer::kDefaultSize / 2) / kWordSize);
}

Extent GlobalIdOf(uint32_t invocation, const Launch& launch) {
  const uint64_t size = ProductOf(launch.workgroup_size);
  auto workgroup = static_cast<uint32_t>(invocation / size);
  auto local = static_cast<uint32_t>(invocation % size);
  Extent id = launch.global_offset;
  for (size_t axis = 0; axis < id.size(); ++axis) {
    id[axis] += (workgroup % launch.workgroup_count[axis] * launch.workgroup_size[axis]) +
                (local % launch.workgroup_size[axis]);
    workgroup /= launch.workgroup_count[axis];
    local /= launch.workgroup_size[axis];
  }
  return id;
}

std::string DescribeInvocation(Stage stage, std::span<const uint32_t> id) {
  if (stage == Stage::kVertex) return Concat("vertex ", id[0], " of instance ", id[1]);
  if (stage == Stage::kFragment) return Concat("pixel (", id[0], ", ", id[1], ')');
  return Concat("invocation (", id[0], ", ", id[1], ", ", id[2], ')');
}

}  // namespace

ReportBuffer::ReportBuffer(Device& device, const Reflection& reflection,
                           const EntryPoint& entry_point, const Launch& launch)
    : reflection_(reflection),
      stage_(entry_point.stage),
      launch_(launch),
      reserved_words_(CountReservedWords(entry_point)),
      shadow_words_(IsSanitized(reserved_words_) ? CountShadowWords(device, entry_point, launch)
                                                 : 0),
      buffer_(device, PrintfBuffer::kDefaultSize, reserved_words_, shadow_words_) {
  if (!IsSanitized(reserved_words_)) return;
  constexpr uint32_t kBegin = PrintfBuffer::kDefaultSize / kWordSize;
  std::vector<uint32_t> words = {kBegin, kBegin + static_cast<uint32_t>(shadow_words_)};
  static_assert(layout::kShadowBegin + 2 == layout::kSizes);
  for (const Argument& argument : launch.arguments) {
    const size_t size = SizeOf(argument);
    // The code's offsets have 32 bits, and those with the highest one set stand for a wild pointer.
    words.push_back(size <= INT32_MAX / 2 ? static_cast<uint32_t>(size) : layout::kUnknownSize);
  }
  words.resize(kPrintfHeaderWords + reserved_words_ - layout::kShadowBegin);
  range().buffer->Write(layout::kShadowBegin * kWordSize, std::as_bytes(std::span(words)));
}

std::string ReportBuffer::DescribeFault(std::span<const uint32_t> fault) const {
  if (fault[layout::kMessage] == 0) return {};
  const std::span<const std::string> strings = reflection_.strings;
  std::string text = FormatFault(strings, fault[layout::kMessage], fault.subspan(layout::kValues));
  Append(text, "note: in ", DescribeInvocation(stage_, fault.subspan(layout::kInvocation)), '\n');
  if (fault[layout::kOtherMessage] == 0) return text;
  return text + FormatFault(strings, fault[layout::kOtherMessage],
                            GlobalIdOf(fault[layout::kOtherInvocation], launch_));
}

void ReportBuffer::AppendTo(Reports& reports) {
  std::vector<uint32_t> words(kPrintfHeaderWords + reserved_words_);
  range().buffer->Read(0, std::as_writable_bytes(std::span(words)));
  // An unwritten value often leads to the other fault, so it comes first.
  for (const uint32_t first : {layout::kUnwrittenRead, layout::kFirstFault}) {
    if (first + layout::kFaultWords > words.size()) continue;
    reports.faults += DescribeFault(std::span(words).subspan(first, layout::kFaultWords));
  }
  if (words[kPrintfUsedWord] > words[kPrintfCapacityWord]) {
    reports.warnings +=
        "warning: more was printed than the buffer holds, so some lines are missing\n";
  }
  if (IsSanitized(reserved_words_) && words[layout::kShadowIsShort] != 0) {
    reports.warnings +=
        "warning: the launch is too large for all of it to be checked for races, unwritten "
        "workgroup memory and divergent barriers\n";
  }
  reports.printed += buffer_.Take(reflection_);
}

}  // namespace refract::runtime
