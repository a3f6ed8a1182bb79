// Converts between pictures and the texels of a texture. Throws a UsageError if a conversion is not
// possible.
#pragma once

#include "host/contents.h"
#include "host/picture.h"
#include "runtime/texture.h"

namespace refract::host {

// Returns an RGBA format, integer or normalized, that holds all of the picture's values exactly.
const runtime::TexelFormat& FormatFor(const Picture& picture, bool as_integers);

// Returns the format that has a channel for each of `format`'s, and stores it as a picture does.
const runtime::TexelFormat& PictureFormatOf(const runtime::TexelFormat& format);

// docs/expectations.md says how a picture's samples stand for each kind of format. A format of
// fewer than four channels takes the first ones.
runtime::Bytes ToTexels(const Picture& picture, const runtime::TexelFormat& format);

// Returns the texture's first mip level, with its layers or slices stacked vertically and its
// samples side by side. Floats are clamped, and a NaN becomes 0.
Picture ToPicture(const Contents& texture);

// How many of the pixels of that picture stand for a NaN.
size_t CountNanPixels(const Contents& texture);

}  // namespace refract::host
