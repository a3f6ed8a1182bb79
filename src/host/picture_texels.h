// Converts between pictures and the texels of a texture. Throws a UsageError if a conversion is not
// possible.
#pragma once

#include "host/contents.h"
#include "host/picture.h"
#include "runtime/texture.h"

namespace refract::host {

// Returns an RGBA format, integer or normalized, that holds all of the picture's values exactly.
const runtime::TexelFormat& FormatFor(const Picture& picture, bool as_integers);

// A normalized format gets the nearest value that it has, and an integer format gets the stored
// value. A format of fewer than four channels takes the first ones.
runtime::Bytes ToTexels(const Picture& picture, const runtime::TexelFormat& format);

// Returns the texture's first mip level, with its layers or slices stacked vertically and its
// samples side by side.
Picture ToPicture(const Contents& texture);

}  // namespace refract::host
