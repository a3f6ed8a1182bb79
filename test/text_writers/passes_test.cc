#include "backend/c_family/passes/hoist_constant_tables.h"
#include "backend/c_family/passes/pass_array_lengths.h"
#include "backend/c_family/passes/remove_pointer_lets.h"
#include "backend/c_family/passes/sign_wrapped_offsets.h"
#include "backend/msl/fences.h"
#include "backend/msl/passes/add_global_offset.h"
#include "backend/msl/passes/guard_stores_after_discard.h"
#include "support/pass_files.h"

namespace refract::test {
namespace {

const PassFiles kPasses[] = {
    {"add_global_offset", msl::AddGlobalOffset},
    {"fence_wide_barriers", msl::FenceWideBarriers},
    {"guard_stores_after_discard", msl::GuardStoresAfterDiscard},
    {"hoist_constant_tables", c_family::HoistConstantTables},
    {"pass_array_lengths",
     [](ir::Module& module) {
       c_family::BufferSizes sizes;
       c_family::PassArrayLengths(module, sizes);
     }},
    {"remove_pointer_lets", c_family::RemovePointerLets},
    {"sign_wrapped_offsets", c_family::SignWrappedOffsets},
};

}  // namespace
}  // namespace refract::test
