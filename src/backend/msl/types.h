#pragma once

#include <string>
#include <string_view>

#include "backend/c_family/type_printer.h"

namespace refract::msl {

class Types final : public c_family::TypePrinter {
 public:
  Types(ir::Module& module, const c_family::TypePlan& plan, FeatureSet available);

  std::string_view PackedNameOf(ir::TypeId vector) override;
  std::string_view SpaceName(ir::Space space) override;

 private:
  std::string BuiltinNameOf(ir::TypeId id) override;
  std::string TextureName(const ir::Type& type);
};

}  // namespace refract::msl
