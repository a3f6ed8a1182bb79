// The table through which the ICD loader calls the driver.
#pragma once

#include "icd/loader_header.h"

namespace refract::icd {

const cl_icd_dispatch& DispatchTable();

// Each function fills in the table's entries for the calls that one source file implements.
void AddBufferCalls(cl_icd_dispatch& table);
void AddBufferCommands(cl_icd_dispatch& table);
void AddContextCalls(cl_icd_dispatch& table);
void AddDeviceInfoCalls(cl_icd_dispatch& table);
void AddEventCalls(cl_icd_dispatch& table);
void AddImageCalls(cl_icd_dispatch& table);
void AddImageCommands(cl_icd_dispatch& table);
void AddImageFormatCalls(cl_icd_dispatch& table);
void AddKernelArgumentCalls(cl_icd_dispatch& table);
void AddKernelCalls(cl_icd_dispatch& table);
void AddLaunchCommands(cl_icd_dispatch& table);
void AddMapCommands(cl_icd_dispatch& table);
void AddMemoryCalls(cl_icd_dispatch& table);
void AddPlatformCalls(cl_icd_dispatch& table);
void AddProgramBuildCalls(cl_icd_dispatch& table);
void AddProgramCalls(cl_icd_dispatch& table);
void AddQueueCalls(cl_icd_dispatch& table);
void AddSamplerCalls(cl_icd_dispatch& table);
void AddSharedMemoryCalls(cl_icd_dispatch& table);
void AddSubgroupCalls(cl_icd_dispatch& table);
void AddUnsupportedCalls(cl_icd_dispatch& table);

}  // namespace refract::icd
