#ifndef REFRACT_EXPORT_H
#define REFRACT_EXPORT_H

/* Marks what the shared library exports. All else in it is hidden. On Windows it exports only
   functions, which need no dllimport, so one header serves the DLL and the static library. */
#if defined(_WIN32) && defined(REFRACT_BUILDING_DLL)
#define REFRACT_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define REFRACT_API __attribute__((visibility("default")))
#else
#define REFRACT_API
#endif

#endif
