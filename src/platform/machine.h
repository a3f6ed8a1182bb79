// What the host is made of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace refract::platform {

// In bytes.
size_t SizeOfPage();
size_t SizeOfPhysicalMemory();

// The processor's highest clock frequency, or else its present one, if the system tells.
std::optional<uint32_t> ProcessorMegahertz();

}  // namespace refract::platform
