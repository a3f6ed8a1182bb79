#include "icd/executable.h"

#include <algorithm>
#include <cstdio>
#include <utility>

#include "icd/compiler.h"
#include "icd/device.h"
#include "runtime/printf_buffer.h"

namespace refract::icd {

Executable::Loaded::Loaded(std::shared_ptr<const Code> compiled)
    : code(std::move(compiled)),
      program(TheDevice()->driver().CreateProgram(code->text, code->reflection)),
      memory(TheDevice()->driver(), code->reflection) {}

Executable::Executable(std::shared_ptr<const Binary> binary) : binary_(std::move(binary)) {
  if (reflection().entry_points.empty()) return;
  as_built_ = std::make_unique<Loaded>(std::shared_ptr<const Code>(binary_, &*binary_->code));
}

size_t Executable::SizeOfGlobalVariables() const {
  for (const EntryPoint& kernel : reflection().entry_points) {
    for (const HiddenArgument& hidden : kernel.hidden_arguments) {
      if (hidden.kind == HiddenArgument::Kind::kProgramData) return hidden.size;
    }
  }
  return 0;
}

bool Executable::NeedsAddresses(const runtime::Launch& launch) const {
  const auto is_too_large = [](const runtime::Argument& argument) {
    const auto* range = std::get_if<runtime::BufferRange>(&argument);
    return range != nullptr && range->size > TheDevice()->limits().buffer_size;
  };
  return binary_->code->pointers == PointerMode::kDescriptors &&
         std::ranges::any_of(launch.arguments, is_too_large);
}

void Executable::PrepareFor(const runtime::Launch& launch) {
  if (!NeedsAddresses(launch)) return;
  // The two forms of the program would each have their own variables.
  Require(SizeOfGlobalVariables() == 0, CL_OUT_OF_RESOURCES, "a buffer is larger than ",
          TheDevice()->limits().buffer_size,
          " bytes and the program has global variables: set REFRACT_POINTERS=addresses");
  const std::lock_guard lock(mutex_);
  if (with_addresses_) return;
  with_addresses_ =
      std::make_unique<Loaded>(std::make_shared<Code>(CompileForAddresses(binary_->object)));
}

void Executable::Run(size_t kernel, runtime::Launch launch) {
  Loaded& loaded = NeedsAddresses(launch) ? *with_addresses_ : *as_built_;
  const Reflection& its_reflection = loaded.code->reflection;
  loaded.memory.Prepare(*loaded.program, kernel, launch);
  if (!runtime::Prints(its_reflection.entry_points[kernel])) {
    return loaded.program->Dispatch(kernel, launch);
  }
  runtime::PrintfBuffer output(TheDevice()->driver());
  launch.printf_buffer = output.range();
  loaded.program->Dispatch(kernel, launch);
  // Through C's stream, so that it keeps its place among what the application prints.
  const std::string text = output.Take(its_reflection);
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace refract::icd
