// What the host is made of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace refract::platform {

// In bytes.
size_t SizeOfPage();
size_t SizeOfPhysicalMemory();

// Returns new memory that covers those addresses, or null if the process cannot have some of them.
// The result points to the start of its first page.
std::shared_ptr<void> AllocateAt(uintptr_t address, size_t size);

// The processor's highest clock frequency, or else its present one, if the system tells.
std::optional<uint32_t> ProcessorMegahertz();

// Where the user's programs keep their caches, or "" if there is no such place.
std::string FolderOfCaches();

}  // namespace refract::platform
