// Works out what goes in each slot of an entry point, so that a driver has only to put it there.
#pragma once

#include <span>
#include <vector>

#include "refract/reflection.h"
#include "runtime/device.h"

namespace refract::runtime {

struct FilledSlot {
  Slot slot;
  Argument value;
  const Resource* resource = nullptr;  // Null for a hidden argument, and for a block.
};

template <typename T>
Bytes BytesOf(const T& value) {
  const auto bytes = std::as_bytes(std::span(&value, 1));
  return {bytes.begin(), bytes.end()};
}

// Null if it has none of that kind.
const HiddenArgument* FindHidden(const EntryPoint& entry_point, HiddenArgument::Kind kind);

// The bytes of workgroup memory that a launch takes, when its arguments of that kind have `sizes`.
size_t TotalWorkgroupMemory(const EntryPoint& entry_point, std::span<const size_t> sizes,
                            const Limits& limits);

using AddressOfBuffer = uint64_t (*)(const BufferRange&);

// Returns the entry point's blocks, each as one run of Bytes that holds its values, and then the
// other arguments that have a slot, with the hidden ones last. A buffer in a block is passed by its
// address. With no `address_of`, a buffer, a texture or a sampler in a block is listed like the
// other arguments instead, and the caller writes its handle there.
std::vector<FilledSlot> FillSlots(const EntryPoint& entry_point, const Launch& launch,
                                  AddressOfBuffer address_of = nullptr);

// Does the same for one stage of a draw.
std::vector<FilledSlot> FillSlots(const EntryPoint& entry_point, const Drawing::Shader& shader,
                                  const Drawing& drawing);
// `slots` are what FillSlots returned.
void WriteInBlock(std::vector<FilledSlot>& slots, Slot slot, const Bytes& bytes);

// Throws a DriverError if the buffer of a kLoopReport argument says that a loop was cut short.
void RequireWholeLoops(Buffer& report);
// Whether FillSlots has left it to the caller to write the argument's handle in a block.
inline bool IsIndirect(const FilledSlot& filled) {
  return filled.slot.kind == Slot::Kind::kBlock && !std::holds_alternative<Bytes>(filled.value);
}

}  // namespace refract::runtime
