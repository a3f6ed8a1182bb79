#pragma once

namespace refract::icd {

// A hash of the source files that this driver was built from. Two builds of one version can differ
// in their fixes and in the reflection's fields, so we use stored code only if its hash matches.
const char* SourceDigest();

}  // namespace refract::icd
