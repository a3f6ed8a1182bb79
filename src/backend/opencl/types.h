#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "backend/text/type_printer.h"

namespace refract::opencl {

class Types final : public text::TypePrinter {
 public:
  Types(ir::Module& module, text::TypePlan plan, FeatureSet available)
      : TypePrinter(module, std::move(plan), text::Syntax::kC, available) {}

  std::string_view PackedNameOf(ir::TypeId vector) override;
  std::string_view SpaceName(ir::Space space) override;

  bool writes_3d_images() const { return writes_3d_images_; }

 private:
  std::string BuiltinNameOf(ir::TypeId id) override;
  std::string ImageName(ir::Texture texture);

  bool writes_3d_images_ = false;
};

}  // namespace refract::opencl
