#include "ir/constant_memory.h"

#include <vector>

namespace refract::ir {
namespace {

void VisitAddresses(const Module& module, Value constant, std::vector<uint32_t>& path,
                    const AddressVisitor& visit) {
  if (AddressIn(module, constant)) return visit(constant, path);
  const Constant record = module.constants[constant.constant()];
  for (uint32_t i = 0; i < record.operand_count; ++i) {
    path.push_back(record.kind == ConstantKind::kUnion ? record.bits : i);
    VisitAddresses(module, module.constants.Operand(constant.constant(), i), path, visit);
    path.pop_back();
  }
}

}  // namespace

std::optional<ConstantAddress> AddressIn(const Module& module, Value value) {
  if (value.global()) return ConstantAddress{value.global()};
  const ConstantId id = value.constant();
  if (!id || module.constants[id].kind != ConstantKind::kAddress) return std::nullopt;
  return ConstantAddress{module.constants.Operand(id, 0).global(),
                         static_cast<int64_t>(module.constants[id].bits)};
}

void ForEachAddress(const Module& module, Value constant, const AddressVisitor& visit) {
  std::vector<uint32_t> path;
  VisitAddresses(module, constant, path, visit);
}

void EncodeConstant(const Module& module, Value constant, std::span<uint8_t> bytes,
                    const AddressEncoder& encode_address) {
  if (AddressIn(module, constant)) {
    if (encode_address) encode_address(constant, bytes);
    return;
  }
  const Constant record = module.constants[constant.constant()];
  if (record.kind == ConstantKind::kScalar) {
    for (uint32_t i = 0; i < module.types[record.type].size; ++i) {
      bytes[i] = static_cast<uint8_t>(record.bits >> (8 * i));
    }
  }
  for (uint32_t i = 0; i < record.operand_count; ++i) {
    EncodeConstant(module, module.constants.Operand(constant.constant(), i),
                   bytes.subspan(module.types.OffsetOf(record.type, i)), encode_address);
  }
}

}  // namespace refract::ir
