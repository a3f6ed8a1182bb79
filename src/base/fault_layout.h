#pragma once

// Where `assert` and the sanitizer keep their words in printf's buffer. The compiler and the host
// share these numbers, and docs/hidden-arguments.md explains them. Each is an index of a u32 in the
// buffer, or in a fault.

#include <cstdint>

#include "base/printf_format.h"

namespace refract::fault_layout {

// A fault. A string is given as 1 plus its index in Reflection::strings, so that 0 means none.
inline constexpr uint32_t kIsTaken = 0;  // Whoever sets this writes the rest.
inline constexpr uint32_t kMessage = 1;
inline constexpr uint32_t kInvocation = 2;  // Three words.
inline constexpr uint32_t kOtherMessage = 5;
inline constexpr uint32_t kOtherInvocation = 6;  // Counted workgroup by workgroup.
inline constexpr uint32_t kValues = 7;
inline constexpr uint32_t kMostValues = 16;
inline constexpr uint32_t kFaultWords = kValues + kMostValues;

inline constexpr uint32_t kFirstFault = kPrintfHeaderWords;
// Only sanitized code has the words from here on. A read of unwritten memory has a place of its
// own, because it is often the sign of a race that can be seen only later.
inline constexpr uint32_t kUnwrittenRead = kFirstFault + kFaultWords;
// Set by the code once it has written workgroup memory without knowing which variable that was.
inline constexpr uint32_t kLostTrack = kUnwrittenRead + kFaultWords;
// Set by the code if some memory has no shadow, for lack of room.
inline constexpr uint32_t kShadowIsShort = kLostTrack + 1;
// The host says which words of the buffer are zeros that the code may use as shadow memory.
inline constexpr uint32_t kShadowBegin = kShadowIsShort + 1;
inline constexpr uint32_t kShadowEnd = kShadowBegin + 1;
// The host gives the bytes of each kernel parameter's memory, or kUnknownSize.
inline constexpr uint32_t kSizes = kShadowEnd + 1;
inline constexpr uint32_t kUnknownSize = UINT32_MAX;

// The shadow takes at most this many words for each byte, and some more for each workgroup.
inline constexpr uint32_t kCellWords = 7;
inline constexpr uint32_t kWorkgroupWords = 64;

}  // namespace refract::fault_layout
