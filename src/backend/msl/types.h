#pragma once

#include <string>
#include <string_view>

#include "backend/msl/fences.h"
#include "backend/text/type_printer.h"

namespace refract::msl {

class Types final : public text::TypePrinter {
 public:
  Types(ir::Module& module, FeatureSet available, Coherence coherence);

  std::string_view PackedNameOf(ir::TypeId vector) override;
  std::string_view SpaceName(ir::Space space) override;

 private:
  std::string BuiltinNameOf(ir::TypeId id) override;
  std::string TextureName(const ir::Type& type);

  Coherence coherence_;
};

}  // namespace refract::msl
