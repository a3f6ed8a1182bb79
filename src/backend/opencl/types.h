#pragma once

#include <string>
#include <string_view>

#include "backend/c_family/type_printer.h"

namespace refract::opencl {

class Types final : public c_family::TypePrinter {
 public:
  Types(ir::Module& module, const c_family::TypePlan& plan, FeatureSet available)
      : TypePrinter(module, plan, c_family::Syntax::kC, available) {}

  std::string_view PackedNameOf(ir::TypeId vector) override;
  std::string_view SpaceName(ir::Space space) override;

  bool writes_3d_images() const { return writes_3d_images_; }

 private:
  std::string BuiltinNameOf(ir::TypeId id) override;
  std::string ImageName(ir::Texture texture);

  bool writes_3d_images_ = false;
};

}  // namespace refract::opencl
