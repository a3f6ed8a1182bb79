#include "icd/fma_probe.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "icd/error.h"
#include "refract/compiler.h"
#include "runtime/slots.h"

namespace refract::icd {
namespace {

// Each product lies exactly halfway between two numbers, and the addend is too small for even a
// wider format to keep. So only a true fma rounds upwards. `zero` hides the operands from the
// driver's constant folder, which is tried as well.
constexpr std::string_view kProbe = R"(
    kernel void probe(global uint* word) {
      const uint zero = *word;
      const float x = as_float(as_uint(0x1.001p0f) + zero);
      bool fuses = fma(x, x, 0x1p-60f) == 0x1.002002p0f &&
                   fma(0x1.001p0f, 0x1.001p0f, 0x1p-60f) == 0x1.002002p0f;
    #ifdef cl_khr_fp64
      const double y = as_double(as_ulong(0x1.0000004p0) + zero);
      const double subnormal = as_double(3UL + zero);
      fuses &= as_ulong(fma(y, 0x1.0000002p0, 0x1p-200)) == as_ulong(0x1.0000006000001p0) &&
               as_ulong(fma(subnormal, 2.0, subnormal)) == 9;
    #endif
      *word = fuses;
    })";

}  // namespace

bool FusesFma(runtime::Device& device, Options options) {
  options.features.Add(Feature::kFusedFma);
  const Result result = Compile({Language::kOpenCl, "<probe>", kProbe}, options);
  if (!result.ok()) return false;
  try {
    uint32_t word = 0;
    const std::unique_ptr<runtime::Buffer> buffer = device.CreateBuffer(sizeof word);
    buffer->Write(0, runtime::BytesOf(word));
    device.CreateProgram(result.code, result.reflection)
        ->Dispatch(0, {.arguments = {runtime::BufferRange{buffer.get(), 0, sizeof word}}});
    buffer->Read(0, std::as_writable_bytes(std::span(&word, 1)));
    return word == 1;
  } catch (const runtime::DriverError& error) {
    Report("the test of fma", error);
    return false;
  }
}

}  // namespace refract::icd
