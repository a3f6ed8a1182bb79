// What the host is made of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace refract::platform {

// In bytes.
size_t SizeOfPage();
size_t SizeOfPhysicalMemory();

// The processor's highest clock frequency, or else its present one, if the system tells.
std::optional<uint32_t> ProcessorMegahertz();

// Where the user's programs keep their caches, or "" if there is no such place.
std::string FolderOfCaches();

}  // namespace refract::platform
