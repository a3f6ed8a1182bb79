/* The release that these headers belong to, for C and C++. CMake reads its own version from the
 * first three macros. */
#ifndef REFRACT_VERSION_H
#define REFRACT_VERSION_H

#define REFRACT_VERSION_MAJOR 0
#define REFRACT_VERSION_MINOR 1
#define REFRACT_VERSION_PATCH 0

/* For comparisons such as `#if REFRACT_VERSION >= REFRACT_MAKE_VERSION(0, 2, 0)`. */
#define REFRACT_MAKE_VERSION(major, minor, patch) (((major) * 1000000) + ((minor) * 1000) + (patch))
#define REFRACT_VERSION \
  REFRACT_MAKE_VERSION(REFRACT_VERSION_MAJOR, REFRACT_VERSION_MINOR, REFRACT_VERSION_PATCH)

#endif
