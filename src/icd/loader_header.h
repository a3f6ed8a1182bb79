// Khronos's header for drivers. Include this one in its place.
#pragma once

#include <CL/cl_icd.h>

#include "platform/without_system_macros.h"
