#pragma once

#include "refract/reflection.h"

namespace refract::host {

// The drivers take one argument for each texture or sampler. So this turns each whole binding array
// into a resource for each element, as the targets that have no such arrays reflect it. The first
// element takes the array's place in the list, and the others go at the end.
void ListArrayElements(Reflection& reflection);

}  // namespace refract::host
