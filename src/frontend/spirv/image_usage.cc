#include "frontend/spirv/image_usage.h"

#include <map>

#include "base/work.h"
#include "frontend/spirv/translator.h"

namespace refract::spirv_reader {
namespace {

uint8_t UsageBy(spv::Op op) {
  if (op == spv::OpImageRead) return kIsRead;
  if (op == spv::OpImageWrite) return kIsWritten;
  return ComparesDepth(op) ? kIsCompared : 0;
}

// The ids that calls pass, by the index of the parameter's instruction.
std::map<uint32_t, std::vector<Word>> FindArguments(const Listing& listing) {
  std::map<uint32_t, std::vector<Word>> arguments;
  for (const Instruction& call : listing.all()) {
    if (call.op != spv::OpFunctionCall) continue;
    const uint32_t function = listing.Definition(call[0], spv::OpFunction, call).index;
    for (uint32_t at = 1; at < call.size(); ++at) arguments[function + at].push_back(call[at]);
  }
  return arguments;
}

}  // namespace

std::vector<uint8_t> FindImageUsage(const Listing& listing) {
  std::vector<uint8_t> usage(listing.all().size());
  std::vector<const Instruction*> pending;
  const auto mark = [&](Word id, uint8_t bits, const Instruction& user) {
    const Instruction& definition = listing.Definition(id, user);
    if ((usage[definition.index] & bits) == bits) return;
    usage[definition.index] |= bits;
    pending.push_back(&definition);
  };
  for (const Instruction& inst : listing.all()) {
    if (const uint8_t bits = UsageBy(WithoutResidency(inst.op))) mark(inst[0], bits, inst);
  }
  if (pending.empty()) return usage;

  std::map<uint32_t, std::vector<Word>> arguments = FindArguments(listing);
  while (!pending.empty()) {
    SpendWork(1);
    const Instruction& inst = *pending.back();
    pending.pop_back();
    const uint8_t bits = usage[inst.index];
    switch (inst.op) {
      case spv::OpSampledImage:
        mark(inst[1], bits, inst);
        [[fallthrough]];
      case spv::OpImage:
      case spv::OpLoad:
      case spv::OpCopyObject:
      case spv::OpAccessChain:
      case spv::OpInBoundsAccessChain:
        mark(inst[0], bits, inst);
        break;
      case spv::OpFunctionParameter:
        for (const Word argument : arguments[inst.index]) mark(argument, bits, inst);
        break;
      default:
        break;
    }
  }
  return usage;
}

}  // namespace refract::spirv_reader
