// Each case runs in a process of its own. What it must tell later cases or the parent process, it
// leaves in a temporary folder that the whole run shares.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "expect/case.h"

namespace refract::expect {

// The pictures of one failed expectation.
struct Exhibit {
  std::string caption;
  // The expected picture, the actual one and their difference, as PNG files. A missing one is "".
  std::array<std::string, 3> pictures;
};

// The bytes that one driver left in an argument.
struct DriverResult {
  std::string driver;
  std::string bytes;
};

// One case's view of that folder. Cases that use the same entry must not run at the same time.
class Scratch {
 public:
  Scratch(std::string folder, Case test_case)
      : folder_(std::move(folder)), case_(std::move(test_case)) {}

  // Returns true only the first time in a run that it is called for a golden. That caller may
  // rewrite the golden and later ones must match it, so --update cannot hide that drivers disagree.
  bool Claim(const std::string& golden) const;

  // Returns the first result of another driver for the expectation on that line. If there is none
  // yet, it keeps `bytes` for the later drivers.
  std::optional<DriverResult> Exchange(uint32_t line, std::string_view bytes) const;
  // Whether this case kept a result that no other driver has asked for.
  bool HasLoneResult() const;

  void AddExhibit(const Exhibit& exhibit) const;
  std::vector<Exhibit> Exhibits() const;

 private:
  std::string PathOf(const std::string& key) const;
  std::string PathOfExhibit(size_t index) const;
  std::string FolderOfLoneResults(const std::string& driver) const;

  std::string folder_;
  Case case_;
};

}  // namespace refract::expect
