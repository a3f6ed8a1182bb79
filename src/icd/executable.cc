#include "icd/executable.h"

#include <cstdio>
#include <optional>
#include <utility>

#include "icd/compiler.h"
#include "icd/device.h"
#include "runtime/descriptor_limits.h"
#include "runtime/printf_buffer.h"

namespace refract::icd {

Executable::Loaded::Loaded(std::shared_ptr<const Code> compiled,
                           std::shared_ptr<runtime::ProgramMemory::Variables> variables)
    : code(std::move(compiled)),
      program(TheDevice()->driver().CreateProgram(code->text, code->reflection)),
      memory(TheDevice()->driver(), code->reflection, std::move(variables)),
      history(*code) {
  history.Prepare(*program);
}

Executable::Executable(std::shared_ptr<const Binary> binary) : binary_(std::move(binary)) {
  if (reflection().entry_points.empty()) return;
  as_built_ =
      std::make_unique<Loaded>(std::shared_ptr<const Code>(binary_, &*binary_->code), variables_);
}

size_t Executable::SizeOfGlobalVariables() const {
  for (const EntryPoint& kernel : reflection().entry_points) {
    for (const HiddenArgument& hidden : kernel.hidden_arguments) {
      if (hidden.kind == HiddenArgument::Kind::kProgramData) return hidden.size;
    }
  }
  return 0;
}

bool Executable::NeedsAddresses(size_t kernel, const runtime::Launch& launch) const {
  const Device& device = *TheDevice();
  return runtime::OutgrowsDescriptors(device.info(), device.options(),
                                      reflection().entry_points[kernel], launch);
}

void Executable::PrepareFor(size_t kernel, const runtime::Launch& launch) {
  if (!NeedsAddresses(kernel, launch)) return;
  const std::lock_guard lock(mutex_);
  if (with_addresses_) return;
  with_addresses_ = std::make_unique<Loaded>(
      std::make_shared<Code>(CompileForAddresses(binary_->object)), variables_);
}

void Executable::Run(size_t kernel, runtime::Launch launch) {
  Loaded& loaded = NeedsAddresses(kernel, launch) ? *with_addresses_ : *as_built_;
  const Reflection& its_reflection = loaded.code->reflection;
  loaded.memory.Prepare(*loaded.program, kernel, launch);
  std::optional<runtime::PrintfBuffer> output;
  if (runtime::Prints(its_reflection.entry_points[kernel])) {
    launch.printf_buffer = output.emplace(TheDevice()->driver()).range();
  }
  loaded.program->Dispatch(kernel, launch);
  loaded.history.Note(kernel, launch);
  if (!output) return;
  // We write through C's stdout, so that this text stays in order with what the application prints.
  const std::string text = output->Take(its_reflection);
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

}  // namespace refract::icd
