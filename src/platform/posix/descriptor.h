#pragma once

#include <unistd.h>

#include <utility>

namespace refract::platform {

// Owns a POSIX file descriptor. For this folder's own use.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { Close(); }

  int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

  // Returns false on failure. Some file systems report a full disk only when the file is closed.
  bool Close() { return number_ < 0 || close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

}  // namespace refract::platform
