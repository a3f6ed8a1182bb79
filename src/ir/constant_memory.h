// Lays out known constants as bytes, and finds the addresses of globals in them.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "ir/module.h"

namespace refract::ir {

struct ConstantAddress {
  GlobalId global;
  int64_t offset = 0;  // In bytes.
};

// Returns the global and offset if the value is a global or a constant pointer into one.
std::optional<ConstantAddress> AddressIn(const Module& module, Value value);

// The indices that lead from a constant to one of its parts.
using ConstantPath = std::span<const uint32_t>;
using AddressVisitor = std::function<void(Value address, ConstantPath path)>;

void ForEachAddress(const Module& module, Value constant, const AddressVisitor& visit);

// Writes the bytes of an address. The target supplies this, since only it knows their form.
using AddressEncoder = std::function<void(Value address, std::span<uint8_t> bytes)>;

// Writes the constant at the start of `bytes`, which must be zeroed beforehand. Without
// `encode_address`, the addresses in the constant stay zero.
void EncodeConstant(const Module& module, Value constant, std::span<uint8_t> bytes,
                    const AddressEncoder& encode_address = {});

}  // namespace refract::ir
