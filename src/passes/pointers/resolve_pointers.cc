#include "passes/pointers/resolve_pointers.h"

#include "ir/rewrite.h"
#include "passes/pointers/analysis/address_needs.h"
#include "passes/pointers/rewrite/instance_writer.h"

namespace refract::passes {

struct PointerResolver::Analysis {
  Analysis(ir::Module& module, const PointerOptions& options)
      : plain(module, options.features),
        raw(module, plain),
        points_to(pointers::PointsTo::Analyze(module, plain, raw, options)),
        read_only(module, raw, options.has_disjoint_buffers),
        can_rebind_buffers(options.can_rebind_buffers) {}

  pointers::PlainTypes plain;
  pointers::RawPointers raw;
  std::unique_ptr<const pointers::PointsTo> points_to;
  pointers::ReadOnlyPointers read_only;
  bool can_rebind_buffers;
};

PointerResolver::PointerResolver(ir::Module& module, const PointerOptions& options)
    : module_(module), analysis_(std::make_unique<Analysis>(module, options)) {}

PointerResolver::~PointerResolver() = default;

AddressNeeds PointerResolver::FindAddressNeeds() {
  return pointers::FindAddressNeeds(module_, analysis_->plain, analysis_->raw,
                                    *analysis_->points_to);
}

void PointerResolver::Rewrite() {
  const pointers::PointsTo& points_to = *analysis_->points_to;
  pointers::RootStorage storage(module_, analysis_->plain, points_to,
                                analysis_->can_rebind_buffers);
  pointers::Resolution resolution{module_,   analysis_->plain,     analysis_->raw,
                                  points_to, analysis_->read_only, storage};
  for (const pointers::InstanceId instance : points_to.live_instances()) {
    const ir::FunctionId function = pointers::InstanceWriter(resolution, instance).Write();
    resolution.functions[instance] = function;
  }
  for (size_t i = 0; i < module_.entry_points.size(); ++i) {
    module_.entry_points[i].function = resolution.functions[points_to.kernels()[i]];
  }
  ir::Prune(module_);
  // A typed path into a packed struct needs no special access.
  ir::ForEach(module_, {Op::kLoad, Op::kStore}, [](Builder& builder, InstId inst) {
    builder.function().SetFlags(inst, Without(builder.function()[inst].flags, Flags::kUnaligned));
  });
}

}  // namespace refract::passes
