// Known constants, as memory holds them.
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

// If the value is a global, or a constant pointer into one.
std::optional<ConstantAddress> AddressIn(const Module& module, Value value);

// The indices that lead from a constant to one of its parts.
using ConstantPath = std::span<const uint32_t>;
using AddressVisitor = std::function<void(Value address, ConstantPath path)>;

void ForEachAddress(const Module& module, Value constant, const AddressVisitor& visit);

// Only a target knows the bytes of an address.
using AddressEncoder = std::function<void(Value address, std::span<uint8_t> bytes)>;

// Writes the constant at the start of `bytes`, which are zeros. Without an encoder, so are its
// addresses.
void EncodeConstant(const Module& module, Value constant, std::span<uint8_t> bytes,
                    const AddressEncoder& encode_address = {});

}  // namespace refract::ir
