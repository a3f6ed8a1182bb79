#pragma once

#include "ir/pass.h"

namespace refract::glsl {

// If the options name no version, the output is ES 3.10, which desktop drivers take too. But ES
// lacks doubles, and has clip distances and many formats of storage textures only as extensions
// that glslang refuses. For a shader with one of those, this pass chooses 4.50 and gives a warning.
// It changes no code.
void ChooseVersion(ir::Module& module, const Options& options, Diagnostics& diagnostics);
inline constexpr ir::Pass kChooseVersion = {"choose_glsl_version", ChooseVersion};

// Returns the version to write, which is never kAuto. Until ChooseVersion has run, this tells only
// whether it is ES 3.00.
GlslVersion VersionOf(const ir::Module& module, const Options& options);

}  // namespace refract::glsl
