#pragma once

#include <string>

#include "platform/error.h"

namespace refract::platform {

// A loaded shared library, whose symbols no other library sees. Failures are thrown as
// platform::Error.
class DynamicLibrary {
 public:
  enum class Lifetime : bool {
    kObject,
    kProcess,  // For a library that starts threads, or whose functions outlive this object.
  };

  // A name with no slash is looked up in the system's library search path.
  explicit DynamicLibrary(const std::string& name, Lifetime lifetime = Lifetime::kProcess);
  DynamicLibrary(const DynamicLibrary&) = delete;
  DynamicLibrary& operator=(const DynamicLibrary&) = delete;
  ~DynamicLibrary();

  // T is the type of the function or variable, such as `int(const char*)`.
  template <typename T>
  T* Find(const char* symbol) const {
    return reinterpret_cast<T*>(FindAddress(symbol));
  }

 private:
  void* FindAddress(const char* symbol) const;

  std::string name_;
  void* handle_;
};

// For "OpenCL" and 1, gives "libOpenCL.so.1" on Linux, "libOpenCL.1.dylib" on macOS and
// "OpenCL.dll" on Windows.
std::string LibraryFileName(const std::string& name, int version);

// The absolute path of the program or shared library that Refract's own code is linked into.
std::string PathOfThisBinary();

// Stops that library from being unloaded, on a system where REFRACT_NEVER_UNLOAD in CMake cannot.
void KeepThisBinaryLoaded();

}  // namespace refract::platform
