#pragma once

#include "backend/text/spelling.h"

namespace refract::msl {

// How MSL writes each op that it has.
extern const ir::OpTable<text::Spelling> kSpellings;

}  // namespace refract::msl
