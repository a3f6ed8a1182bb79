#include "icd/executable.h"

#include <cstdio>
#include <optional>
#include <utility>

#include "icd/device.h"
#include "runtime/descriptor_limits.h"
#include "runtime/printf_buffer.h"

namespace refract::icd {

namespace {

std::unique_ptr<runtime::Program> Load(const Code& code) {
  Reflection reflection = code.reflection;
  for (EntryPoint& kernel : reflection.entry_points) {
    kernel.subgroup_size = SubgroupSizeToRequire(reflection, kernel);
  }
  return TheDevice()->driver().CreateProgram(code.text, reflection);
}

}  // namespace

// A kernel must get the size that clGetKernelSubGroupInfo reports.
uint32_t SubgroupSizeToRequire(const Reflection& program, const EntryPoint& kernel) {
  const runtime::DeviceInfo& device = TheDevice()->info();
  const bool could_differ =
      device.subgroup_size_varies && program.features.Has(Feature::kSubgroups);
  return kernel.subgroup_size == 0 && could_differ ? device.subgroup_size : kernel.subgroup_size;
}

Executable::Loaded::Loaded(std::shared_ptr<const Code> compiled,
                           std::shared_ptr<runtime::ProgramMemory::Variables> variables)
    : code(std::move(compiled)),
      program(Load(*code)),
      memory(TheDevice()->driver(), code->reflection, std::move(variables)),
      history(*code) {
  history.Prepare(*program);
}

Executable::Executable(std::shared_ptr<const Binary> binary) : binary_(std::move(binary)) {
  if (reflection().entry_points.empty()) return;
  PlaceOf({}) =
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

Variant Executable::PrepareFor(size_t kernel, const runtime::Launch& launch, Variant least) {
  const Device& device = *TheDevice();
  Variant variant = least;
  variant.uses_addresses |= runtime::OutgrowsDescriptors(device.info(), device.options(),
                                                         reflection().entry_points[kernel], launch);
  if (device.options().pointers == PointerMode::kAddresses) variant.uses_addresses = false;
  if (variant == Variant()) return variant;
  const std::lock_guard lock(mutex_);
  if (std::unique_ptr<Loaded>& loaded = PlaceOf(variant); !loaded) {
    loaded = std::make_unique<Loaded>(
        std::make_shared<Code>(CompileVariant(binary_->object, variant)), variables_);
  }
  return variant;
}

void Executable::Run(Variant variant, size_t kernel, runtime::Launch launch) {
  Loaded& loaded = *PlaceOf(variant);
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
