#include "backend/msl/fences.h"
#include "backend/msl/passes/add_global_offset.h"
#include "backend/msl/passes/allow_overlapping_buffers.h"
#include "backend/msl/passes/guard_stores_after_discard.h"
#include "backend/opencl/passes/keep_arrays_apart.h"
#include "backend/text/passes/hoist_constant_tables.h"
#include "backend/text/passes/pass_array_lengths.h"
#include "backend/text/passes/remove_pointer_lets.h"
#include "backend/text/passes/sign_wrapped_offsets.h"
#include "support/pass_files.h"

namespace refract::test {
namespace {

const PassFiles kPasses[] = {
    {"add_global_offset", msl::AddGlobalOffset},
    {"allow_overlapping_buffers", msl::AllowOverlappingBuffers},
    {"fence_wide_barriers", msl::FenceWideBarriers},
    {"guard_stores_after_discard", msl::GuardStoresAfterDiscard},
    {"hoist_constant_tables", text::HoistConstantTables},
    {"keep_arrays_apart", opencl::KeepArraysApart},
    {"pass_array_lengths",
     [](ir::Module& module) {
       text::BufferSizes sizes;
       text::PassArrayLengths(module, sizes);
     }},
    {"remove_pointer_lets", text::RemovePointerLets},
    {"sign_wrapped_offsets", text::SignWrappedOffsets},
};

}  // namespace
}  // namespace refract::test
