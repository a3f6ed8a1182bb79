// Lists what a set of tests reads and writes, and warns of its idle flags. Each case runs in a
// process that sees only one file, so these facts must be gathered across the whole set.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "expect/case.h"
#include "refract/diagnostic.h"
#include "tools/refract/commands.h"
#include "tools/refract/protection.h"

namespace refract::tool {

struct TestSurvey {
  Paths inputs;  // Sources, headers, data files and expected pictures.
  Paths goldens;
  std::map<std::string, Paths> pictures;  // For each test, those that its failure would write.
  std::set<std::string> tests_with_golden_values;
  std::set<std::string> tests_that_compare_drivers;
  std::vector<Diagnostic> warnings;
};

TestSurvey SurveyTests(const TestCommand& command, std::span<const expect::Case> cases);

}  // namespace refract::tool
