#include "expect/junit.h"

#include <pugixml.hpp>
#include <sstream>

#include "expect/xml_text.h"

namespace refract::expect {
namespace {

using Verdict = Outcome::Verdict;

void AddCase(pugi::xml_node suite, const CaseReport& report) {
  constexpr int kTimeDigits = 4;
  pugi::xml_node node = suite.append_child("testcase");
  node.append_attribute("classname") = XmlText(report.test_case.path).c_str();
  node.append_attribute("name") = report.test_case.Title().c_str();
  node.append_attribute("time").set_value(report.seconds, kTimeDigits);

  const Verdict verdict = report.outcome.verdict;
  if (verdict != Verdict::kFailed && verdict != Verdict::kSkipped) return;
  const std::string details = XmlText(report.outcome.details);
  pugi::xml_node reason = node.append_child(verdict == Verdict::kFailed ? "failure" : "skipped");
  reason.append_attribute("message") = details.substr(0, details.find('\n')).c_str();
  reason.text() = details.c_str();
}

}  // namespace

std::string ToJUnitXml(std::span<const CaseReport> reports) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = "refract";
  suite.append_attribute("tests") = reports.size();
  suite.append_attribute("failures") = CountVerdicts(reports, Verdict::kFailed);
  suite.append_attribute("errors") = 0;
  suite.append_attribute("skipped") = CountVerdicts(reports, Verdict::kSkipped);
  for (const CaseReport& report : reports) AddCase(suite, report);

  std::ostringstream xml;
  document.save(xml, "  ");
  return xml.str();
}

}  // namespace refract::expect
