// Include this after a header that may include windows.h, as Khronos's cl_icd.h does. It removes
// the macros of windows.h whose names we use ourselves. It has no guard, because it acts where it
// stands.

#undef CreateEvent
#undef GetEnvironmentVariable
#undef ReplaceFile
#undef far
#undef interface
#undef max
#undef min
#undef near
#undef small
