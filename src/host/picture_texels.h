// Converts between pictures and the texels of a texture. What cannot be converted is thrown as a
// UsageError.
#pragma once

#include "host/contents.h"
#include "host/picture.h"
#include "runtime/texture.h"

namespace refract::host {

// The RGBA format that holds all of the picture's values, as integers or normalized.
const runtime::TexelFormat& FormatFor(const Picture& picture, bool as_integers);

// A normalized format gets the nearest value that it has, and an integer format gets the stored
// value. A format of fewer than four channels takes the first ones.
runtime::Bytes ToTexels(const Picture& picture, const runtime::TexelFormat& format);

// The first level, with its layers or slices one below the other, and its samples side by side.
Picture ToPicture(const Contents& texture);

}  // namespace refract::host
