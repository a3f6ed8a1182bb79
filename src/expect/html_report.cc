// The page is built as a tree, so pugixml escapes whatever comes from the user.
#include "expect/html_report.h"

#include <array>
#include <cereal/external/base64.hpp>
#include <pugixml.hpp>
#include <sstream>

#include "base/concat.h"
#include "expect/scratch.h"
#include "expect/xml_text.h"
#include "host/text.h"

namespace refract::expect {
namespace {

using Verdict = Outcome::Verdict;

constexpr std::string_view kOpening = "<!DOCTYPE html>\n<!-- Written by refract test. -->\n";

constexpr std::string_view kHead = R"(<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Shader tests</title>
<style>
:root { color-scheme: light dark; font-family: system-ui, sans-serif; }
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
h2 { font-size: 1.1rem; margin-top: 2rem; overflow-wrap: anywhere; }
h3 { font-size: 1rem; }
section h2 { border-left: 0.3rem solid #d33; padding-left: 0.5rem; }
pre { background: #8882; padding: 0.75rem; white-space: pre-wrap; overflow-wrap: anywhere; }
ins { background: #2a44; text-decoration: none; }
del { background: #d334; text-decoration: none; }
.pictures { display: grid; grid-template-columns: repeat(3, 1fr); gap: 1rem; }
figure { margin: 0; }
img { width: 100%; max-height: 80vh; object-fit: contain; image-rendering: pixelated;
      background: repeating-conic-gradient(#bbb 0 25%, #eee 0 50%) 0 0 / 1rem 1rem; }
</style>
)";

pugi::xml_node AddText(pugi::xml_node parent, const char* tag, const std::string& text) {
  pugi::xml_node node = parent.append_child(tag);
  node.text() = XmlText(text).c_str();
  return node;
}

void AddDetails(pugi::xml_node section, const CaseReport& report) {
  const bool is_diff = report.test_case.kind == Case::Kind::kGolden;
  const pugi::xml_node block = section.append_child("pre");
  std::string_view rest = report.outcome.details;
  do {
    const std::string line = Concat(host::TakeUntil(rest, '\n'), '\n');
    const char* tag = "span";
    if (is_diff && line.starts_with('+')) tag = "ins";
    if (is_diff && line.starts_with('-')) tag = "del";
    AddText(block, tag, line);
  } while (!rest.empty());
}

void AddExhibit(pugi::xml_node section, const Exhibit& exhibit) {
  constexpr std::array kLabels = {"Expected", "Actual", "Difference, scaled"};
  AddText(section, "h3", exhibit.caption);
  pugi::xml_node row = section.append_child("div");
  row.append_attribute("class") = "pictures";
  for (size_t at = 0; at < kLabels.size(); ++at) {
    const std::string& png = exhibit.pictures[at];
    pugi::xml_node figure = row.append_child("figure");
    AddText(figure, "figcaption", Concat(kLabels[at], png.empty() ? ": none" : ""));
    if (png.empty()) continue;
    const std::string digits =
        cereal::base64::encode(reinterpret_cast<const unsigned char*>(png.data()), png.size());
    pugi::xml_node image = figure.append_child("img");
    image.append_attribute("alt") = kLabels[at];
    image.append_attribute("src") = Concat("data:image/png;base64,", digits).c_str();
  }
}

void AddList(pugi::xml_node body, std::span<const CaseReport> reports, Verdict verdict,
             const std::string& heading) {
  if (CountVerdicts(reports, verdict) == 0) return;
  AddText(body, "h2", heading);
  const pugi::xml_node list = body.append_child("ul");
  for (const CaseReport& report : reports) {
    if (report.outcome.verdict != verdict) continue;
    const std::string& details = report.outcome.details;
    AddText(list, "li", Concat(report.test_case.Name(), details.empty() ? "" : ": ", details));
  }
}

}  // namespace

std::string ToHtml(std::span<const CaseReport> reports, const std::string& scratch) {
  pugi::xml_document document;
  pugi::xml_node body = document.append_child("body");
  AddText(body, "h1", Summarize(reports));
  // A lone failure needs no link, and pugixml ignores what is added to an empty node.
  pugi::xml_node links = CountVerdicts(reports, Verdict::kFailed) > 1
                             ? body.append_child("nav").append_child("ul")
                             : pugi::xml_node();
  for (size_t index = 0; index < reports.size(); ++index) {
    const CaseReport& report = reports[index];
    if (report.outcome.verdict != Verdict::kFailed) continue;
    AddText(links.append_child("li"), "a", report.test_case.Name()).append_attribute("href") =
        Concat("#case", index).c_str();
    pugi::xml_node section = body.append_child("section");
    section.append_attribute("id") = Concat("case", index).c_str();
    AddText(section, "h2", report.test_case.Name());
    for (const Exhibit& exhibit : Scratch(scratch, report.test_case).Exhibits()) {
      AddExhibit(section, exhibit);
    }
    AddDetails(section, report);
  }
  AddList(body, reports, Verdict::kUpdated, "Updated");
  AddList(body, reports, Verdict::kSkipped, "Skipped");
  AddList(body, reports, Verdict::kPassed, "Passed");

  std::ostringstream html;
  body.print(html, "", pugi::format_raw);
  return Concat(kOpening, kHead, html.str(), "\n</html>\n");
}

bool IsHtmlReport(std::string_view text) { return text.starts_with(kOpening); }

}  // namespace refract::expect
