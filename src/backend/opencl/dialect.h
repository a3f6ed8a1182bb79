// The parts of printing that are particular to OpenCL C. The comments below name the file that
// defines each group of methods.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "backend/text/printer.h"
#include "refract/options.h"

namespace refract::opencl {

class Dialect final : public text::Dialect, text::Printer {
 public:
  Dialect(text::Context& context, const Options& options) : Printer(context), options_(options) {}

  bool writes_3d_images() const { return writes_3d_images_; }

 private:
  // types.cc
  std::string TypeName(ir::TypeId id) override;
  std::string_view SpaceName(ir::Space space) override;
  std::string ImageName(ir::Texture texture);

  // kernels.cc
  text::Frame BindEntryPoint(const ir::EntryPoint& kernel) override;
  std::string DeclareArgument(ir::Value value);

  // expressions.cc
  std::string_view Spelling(ir::Op op, const ir::Type& type) const override;
  std::string BitcastFunction(ir::TypeId to) override;
  bool PrintConstant(ir::Value constant, text::Precedence context) override;
  void PrintOperation(ir::InstId inst, text::Precedence context) override;
  void PrintConversion(ir::InstId convert, text::Precedence context);
  void PrintVectorSelect(ir::InstId select, text::Precedence context);
  void PrintMask(ir::Value mask, uint32_t bits, text::Precedence context);
  void PrintInvocation(ir::InstId inst, text::Precedence context);
  void PrintAxis(ir::InstId extract, ir::TypeId type, text::Precedence context);
  bool IsAxis(ir::InstId extract) const;

  // synchronization.cc
  void PrintBarrier(ir::InstId inst);
  void PrintAtomic(ir::InstId inst);

  // images.cc
  void PrintImageOperation(ir::InstId inst, text::Precedence context);
  void PrintImageCoordinates(ir::InstId inst);

  // helpers.cc. Each of these adds a function or a type to the output, and returns its name.
  std::string_view PackedName(ir::TypeId vector, text::Packed what) override;
  std::string_view ElementWrapper(ir::TypeId element) override;
  std::string_view HidingFunction(ir::TypeId integer);
  std::string_view DeviceFence();
  std::string_view ImageFence();
  std::string ImageQuery(std::string_view what, ir::TypeId image);

  const Options& options_;
  bool writes_3d_images_ = false;
};

}  // namespace refract::opencl
