#include "backend/hlsl/reserved_names.h"

#include "base/ascii.h"

namespace refract::hlsl {
namespace {

constexpr std::string_view kKeywords =
    "alignas alignof catch cbuffer center centroid char16_t char32_t class column_major compile "
    "const_cast constexpr decltype delete discard dx dynamic_cast explicit export ext_result_id "
    "ext_type friend globallycoherent groupshared hlsl in indices inout int8_t4_packed interface "
    "line lineadj linear matrix mutable namespace new noexcept nointerpolation noperspective "
    "nullptr operator out packoffset payload point precise primitives private protected public "
    "reinterpret_cast reordercoherent row_major sample sampler sampler_state shared snorm "
    "static_assert static_cast std string tbuffer technique technique10 technique11 template "
    "texture this thread_local throw triangle triangleadj try typeid typename uint8_t4_packed "
    "uniform unorm using vector vertices virtual vk wchar_t AppendStructuredBuffer Buffer "
    "BuiltInTriangleIntersectionAttributes ByteAddressBuffer ConstantBuffer "
    "ConsumeStructuredBuffer DispatchNodeInputRecord EmptyNodeInput EmptyNodeOutput "
    "EmptyNodeOutputArray FeedbackTexture2D FeedbackTexture2DArray GlobalRootSignature "
    "GroupNodeInputRecords GroupNodeOutputRecords InputPatch LineStream LocalRootSignature "
    "NodeOutput NodeOutputArray OutputPatch PointStream ProceduralPrimitiveHitGroup RWBuffer "
    "RWByteAddressBuffer RWDispatchNodeInputRecord RWGroupNodeInputRecords RWStructuredBuffer "
    "RWThreadNodeInputRecord RayDesc RayQuery RaytracingAccelerationStructure "
    "RaytracingPipelineConfig RaytracingPipelineConfig1 RaytracingShaderConfig "
    "ResourceDescriptorHeap SamplerComparisonState SamplerDescriptorHeap SamplerState "
    "StateObjectConfig StructuredBuffer SubobjectToExportsAssociation SubpassInput SubpassInputMS "
    "Technique Texture1D Texture1DArray Texture2D Texture2DArray Texture2DMS Texture2DMSArray "
    "Texture3D TextureBuffer TextureCube TextureCubeArray ThreadNodeInputRecord "
    "ThreadNodeOutputRecords TriangleHitGroup TriangleStream ";

constexpr std::string_view kLibrary =
    "abort and asdouble asfloat asfloat16 asint asint16 asuint asuint16 clip countbits ddx "
    "ddx_coarse ddx_fine ddy ddy_coarse ddy_fine degrees determinant dot2add dot4add_i8packed "
    "dot4add_u8packed dst f16tof32 f32tof16 faceforward firstbithigh firstbitlow frac fwidth lerp "
    "lit mad msad4 mul or pack_clamp_s8 pack_clamp_u8 pack_s8 pack_u8 printf radians rcp reflect "
    "refract reversebits saturate source_mark transpose unpack_s8s16 unpack_s8s32 unpack_u8u16 "
    "unpack_u8u32 AcceptHitAndEndSearch AddUint64 AllMemoryBarrier AllMemoryBarrierWithGroupSync "
    "AllocateRayQuery Barrier CallShader CheckAccessFullyMapped CreateResourceFromHeap "
    "D3DCOLORtoUBYTE4 DeviceMemoryBarrier DeviceMemoryBarrierWithGroupSync DispatchMesh "
    "DispatchRaysDimensions DispatchRaysIndex EvaluateAttributeAtSample EvaluateAttributeCentroid "
    "EvaluateAttributeSnapped GeometryIndex GetAttributeAtVertex GetRemainingRecursionLevels "
    "GetRenderTargetSampleCount GetRenderTargetSamplePosition GroupMemoryBarrier "
    "GroupMemoryBarrierWithGroupSync HitKind IgnoreHit InstanceID InstanceIndex IsHelperLane "
    "NonUniformResourceIndex ObjectRayDirection ObjectRayOrigin ObjectToWorld ObjectToWorld3x4 "
    "ObjectToWorld4x3 PrimitiveIndex QuadAll QuadAny RayFlags RayTCurrent RayTMin ReportHit "
    "SetMeshOutputCounts TraceRay WaveIsFirstLane WaveMatch WorldRayDirection WorldRayOrigin "
    "WorldToObject WorldToObject3x4 WorldToObject4x3 ";

constexpr std::string_view kPrefixes =
    "tex1D tex2D tex3D texCUBE ALL_MEMORY BARRIER_SEMANTIC_FLAG CANDIDATE_ COMMITTED_ "
    "DEVICE_SCOPE GROUP_SCOPE GROUP_SHARED_MEMORY GROUP_SYNC HIT_KIND_ Interlocked "
    "MEMORY_TYPE_FLAG NODE_INPUT_MEMORY NODE_OUTPUT_MEMORY Process2DQuad ProcessIsoline "
    "ProcessQuadTess ProcessTriTess QuadRead RAYTRACING_PIPELINE_FLAG RAY_FLAG RWTexture "
    "RasterizerOrdered SAMPLER_FEEDBACK_ STATE_OBJECT_FLAGS UAV_MEMORY WaveActive WaveGet "
    "WaveMultiPrefix WavePrefix WaveRead ";

constexpr std::string_view kScalars =
    "bool double dword float float16_t float32_t float64_t half int int16_t int32_t int64_t "
    "min10float min12int min16float min16int min16uint uint uint16_t uint32_t uint64_t ";

// Such as "dword", "min16float3" or "float16_t2x4".
bool IsNumericType(std::string_view name) {
  while (!name.empty() && (IsDigit(name.back()) || name.back() == 'x')) name.remove_suffix(1);
  return text::WordSet<kScalars>::Has(name);
}

}  // namespace

text::Reservation ReservationOf(std::string_view name) {
  if (IsNumericType(name)) return text::Reservation::kKeyword;
  return text::ReservationAmong<kPrefixes, kKeywords, kLibrary>(name);
}

}  // namespace refract::hlsl
