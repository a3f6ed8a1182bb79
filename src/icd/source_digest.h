#pragma once

namespace refract::icd {

// A hash of the source files that this driver was built from. Two builds of one version can differ
// in their fixes and in the reflection's fields, so stored code is good only where this is the
// same.
const char* SourceDigest();

}  // namespace refract::icd
