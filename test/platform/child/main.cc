// The program that the tests of RunProcess run. Its first word says what to do.
#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include "platform/crash.h"
#include "platform/files.h"
#include "platform/process_life.h"

int main(int argc, char** argv) {
  using namespace refract::platform;
  const std::vector<std::string> words = StartProgram(argc, argv);
  const std::string& action = words.at(0);
  if (action == "echo") {
    for (const std::string& word : words) WriteStandardOutput(word + '|');
    WriteStandardOutput(ReadStandardInput());
  }
  if (action == "flood") WriteStandardOutput(std::string(5 << 20, '\n'));
  if (action == "sleep") std::this_thread::sleep_for(std::chrono::seconds(30));
  if (action == "guarded crash") ExitOnCrash("last words", 9);
  if (action.ends_with("crash")) *reinterpret_cast<volatile char*>(words.size()) = 0;
  if (action != "fail") return 0;
  WriteStandardError("why\n");
  return 7;
}
