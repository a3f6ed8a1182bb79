#include "runtime/slots.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/concat.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/small_vector.h"
#include "refract/pipeline.h"

namespace refract::runtime {
namespace {

OpenClFormat FormatOf(const Texture& texture) {
  if (const std::optional<OpenClFormat> named = texture.description().stands_for) return *named;
  const TexelFormat& format = *texture.description().format;
  if (const std::optional<OpenClFormat> named = OpenClFormatOf(format)) return *named;
  throw Unsupported(Concat("OpenCL has no name for the format ", format.name));
}

BufferRange Given(const BufferRange& range) {
  REFRACT_CHECK(range.buffer != nullptr);
  return range;
}

// Returns the hidden argument if it is memory or a texture, and not a plain value.
std::optional<Argument> ObjectOf(const HiddenArgument& hidden, const Launch& launch) {
  switch (hidden.kind) {
    case HiddenArgument::Kind::kWorkgroupMemory:
      return WorkgroupMemory{hidden.size};
    case HiddenArgument::Kind::kImageAlias:
      return launch.arguments.at(hidden.resource);
    case HiddenArgument::Kind::kPrintfBuffer:
      return Given(launch.printf_buffer);
    case HiddenArgument::Kind::kProgramData:
      return Given(launch.program_data);
    case HiddenArgument::Kind::kConstantData:
      return Given(launch.constant_data);
    case HiddenArgument::Kind::kLoopReport:
      return Bytes(hidden.size);
    default:
      return std::nullopt;
  }
}

bool IsInBlock(Slot slot) {
  return slot.kind == Slot::Kind::kBlock || slot.kind == Slot::Kind::kPushConstant;
}

FilledArguments FillValues(const EntryPoint& entry_point, const Launch& launch,
                           AddressOfBuffer address_of) {
  const auto address_in = [&](Slot slot, const BufferRange& range) {
    return address_of != nullptr && IsInBlock(slot) ? address_of(range) : 0;
  };
  SmallVector<BoundResource> resources(launch.arguments.size());
  SmallVector<uint64_t> addresses(launch.arguments.size());
  for (size_t index = 0; index < resources.size(); ++index) {
    const Argument& argument = launch.arguments[index];
    if (const auto* bytes = std::get_if<Bytes>(&argument)) {
      resources[index].bytes = *bytes;
    } else if (const auto* range = std::get_if<BufferRange>(&argument)) {
      addresses[index] = address_in(entry_point.resources[index].slot, *range);
      resources[index] = {std::as_bytes(std::span(&addresses[index], 1)), range->buffer,
                          range->offset, range->size};
    }
  }
  LaunchFacts facts = {.resources = resources,
                       .workgroup_count = launch.workgroup_count,
                       .workgroup_size = launch.workgroup_size,
                       .global_offset = launch.global_offset,
                       .first_workgroup = launch.first_workgroup,
                       .work_dimensions = launch.dimensions,
                       .program_setup = launch.sets_up_program};
  facts.part = launch.part;
  facts.first_vertex = launch.first_vertex;
  facts.first_instance = launch.first_instance;
  for (const HiddenArgument& hidden : entry_point.hidden_arguments) {
    using enum HiddenArgument::Kind;
    const auto texture = [&]() -> const Texture& {
      return *std::get<Texture*>(launch.arguments.at(hidden.resource));
    };
    if (hidden.kind == kImageFormat) {
      const OpenClFormat format = FormatOf(texture());
      resources[hidden.resource].image_format = {format.order, format.type};
    } else if (hidden.kind == kTextureLevels || hidden.kind == kTextureSamples) {
      resources[hidden.resource].levels = texture().description().levels;
      resources[hidden.resource].samples = texture().description().samples;
    } else if (hidden.kind == kPrintfBuffer) {
      facts.printf_buffer = address_in(hidden.slot, launch.printf_buffer);
    } else if (hidden.kind == kProgramData) {
      facts.program_data = address_in(hidden.slot, launch.program_data);
    } else if (hidden.kind == kConstantData && IsInBlock(hidden.slot)) {
      facts.constant_data = address_in(hidden.slot, launch.constant_data);
    }
  }
  return FillHiddenArguments(entry_point, facts).value();
}

}  // namespace

void WriteInBlock(std::vector<FilledSlot>& slots, Slot slot, const Bytes& bytes) {
  const auto filled = std::ranges::find_if(slots, [&](const FilledSlot& other) {
    return other.slot.kind == slot.kind && other.slot.set == slot.set &&
           other.slot.index == slot.index;
  });
  REFRACT_CHECK(filled != slots.end());
  auto& block = std::get<Bytes>(filled->value);
  REFRACT_CHECK(slot.offset <= block.size());
  // The code cannot read what a host gives beyond the block's end.
  std::copy_n(bytes.begin(), std::min(bytes.size(), block.size() - slot.offset),
              block.begin() + slot.offset);
}

void RequireWholeLoops(Buffer& report) {
  uint32_t was_cut = 0;
  report.Read(0, std::as_writable_bytes(std::span(&was_cut, 1)));
  if (was_cut == 0) return;
  throw DriverError(
      "the driver left a loop early, so the results are wrong: this version of lavapipe allows "
      "an invocation's loops 65,535 trips in all; use a newer one");
}

const HiddenArgument* FindHidden(const EntryPoint& entry_point, HiddenArgument::Kind kind) {
  const auto found = std::ranges::find(entry_point.hidden_arguments, kind, &HiddenArgument::kind);
  return found == entry_point.hidden_arguments.end() ? nullptr : &*found;
}

size_t TotalWorkgroupMemory(const EntryPoint& entry_point, std::span<const size_t> sizes,
                            const Limits& limits) {
  size_t total = 0;
  for (const HiddenArgument& hidden : entry_point.hidden_arguments) {
    if (hidden.kind == HiddenArgument::Kind::kWorkgroupMemory) total += hidden.size;
  }
  if (std::ranges::count(entry_point.resources, Resource::Kind::kWorkgroupMemory,
                         &Resource::kind) == 0) {
    return total;
  }
  // Each argument's size is rounded up too. Rounding here therefore means that one argument can use
  // all of the memory that remains.
  const size_t granule = limits.workgroup_memory_granule;
  total = RoundUp(total, granule);
  for (const size_t size : sizes) {
    if (size > SIZE_MAX - granule - total) return SIZE_MAX;
    total += RoundUp(size, granule);
  }
  return total;
}

std::vector<FilledSlot> FillSlots(const EntryPoint& entry_point, const Launch& launch,
                                  AddressOfBuffer address_of) {
  REFRACT_CHECK(launch.arguments.size() == entry_point.resources.size());
  std::vector<FilledSlot> slots;
  slots.reserve(entry_point.resources.size() + entry_point.hidden_arguments.size());
  FilledArguments values = FillValues(entry_point, launch, address_of);
  for (size_t index = 0; index < values.blocks.size(); ++index)
    slots.push_back({entry_point.blocks[index].slot, std::move(values.blocks[index])});
  const auto fill = [&](Slot slot, const Argument& value, const Resource* resource) {
    const bool is_written =
        IsInBlock(slot) && (address_of != nullptr || std::holds_alternative<Bytes>(value));
    if (!is_written && slot.kind != Slot::Kind::kNone) slots.push_back({slot, value, resource});
  };
  for (size_t index = 0; index < launch.arguments.size(); ++index) {
    const Resource& resource = entry_point.resources[index];
    fill(resource.slot, launch.arguments[index], &resource);
  }
  for (size_t index = 0; index < values.values.size(); ++index) {
    const HiddenArgument& hidden = entry_point.hidden_arguments[index];
    fill(hidden.slot, ObjectOf(hidden, launch).value_or(std::move(values.values[index])), nullptr);
  }
  return slots;
}

std::vector<FilledSlot> FillSlots(const EntryPoint& entry_point, const Drawing::Shader& shader,
                                  const Drawing& drawing) {
  Launch launch = shader.AsLaunch();
  launch.first_vertex =
      drawing.indices ? static_cast<uint32_t>(drawing.indices->base_vertex) : drawing.first_vertex;
  launch.first_instance = drawing.first_instance;
  return FillSlots(entry_point, launch);
}

}  // namespace refract::runtime
