// Stands in for libFuzzer in the ordinary builds: runs each file that is named.
#include <iostream>

#include "platform/files.h"
#include "support/fuzzer.h"

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    std::cerr << argv[i] << '\n';
    refract::fuzz::TestInput(refract::platform::ReadFile(argv[i]));
  }
  return argc > 1 ? 0 : 2;
}
