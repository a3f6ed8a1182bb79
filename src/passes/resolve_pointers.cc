#include "passes/resolve_pointers.h"

#include "ir/rewrite.h"
#include "passes/pointers/foreign_pointers.h"
#include "passes/pointers/instance_writer.h"

namespace refract::passes {

void ResolvePointers(ir::Module& module, const PointerOptions& options,
                     std::vector<BufferIdentity>& identities) {
  if (module.entry_points.empty()) return;
  pointers::PlainTypes plain(module, options.features);
  pointers::RawPointers raw(module, plain);
  const auto analysis = pointers::PointsTo::Analyze(module, plain, raw, options);
  const pointers::PointsTo& points_to = *analysis;
  if (!options.has_device_addresses)
    pointers::RefuseForeignPointers(module, plain, raw, points_to, options);
  pointers::RootStorage storage(module, plain, points_to);

  pointers::Resolution resolution{module, plain, raw, points_to, storage};
  for (const pointers::InstanceId instance : points_to.live_instances()) {
    const ir::FunctionId function = pointers::InstanceWriter(resolution, instance).Write();
    resolution.functions[instance] = function;
  }
  for (size_t i = 0; i < module.entry_points.size(); ++i) {
    module.entry_points[i].function = resolution.functions[points_to.kernels()[i]];
  }
  identities = storage.TakeIdentities();
  ir::Prune(module);
}

}  // namespace refract::passes
