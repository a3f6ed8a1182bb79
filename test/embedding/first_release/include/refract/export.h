#ifndef REFRACT_EXPORT_H
#define REFRACT_EXPORT_H

/* Marks what the shared library exports. All else in it is hidden. */
#if defined(__GNUC__)
#define REFRACT_API __attribute__((visibility("default")))
#else
#define REFRACT_API
#endif

#endif
