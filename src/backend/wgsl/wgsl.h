// This folder writes WGSL. Start at the list of passes in wgsl.cc. After those, signatures.h gives
// each entry point its parameters and its result, dialect.h prints, and words.h edits the text.
//
// WebGPU gives every guard that WGSL promises, so the output has none of ours.
#pragma once

#include "backend/common/back_end.h"

namespace refract::wgsl_writer {

extern const BackEnd kBackEnd;

}  // namespace refract::wgsl_writer
