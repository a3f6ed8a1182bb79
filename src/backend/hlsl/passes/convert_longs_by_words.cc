#include "backend/hlsl/passes/convert_longs_by_words.h"

#include <cstdint>

#include "ir/composites.h"
#include "ir/ops/formula.h"
#include "ir/rewrite.h"
#include "passes/legalize/int64/word_pairs.h"

namespace refract::hlsl {

void ConvertLongsByWords(ir::Module& module) {
  ir::ForEach(module, {Op::kConvert}, [&](Builder& b, InstId inst) {
    const Value longs = b.function().operand(inst, 0);
    const ir::Type from = b.TypeInfo(longs);
    const ir::Type to = b.TypeInfo(inst);
    if (!from.of_integers() || from.bits != 64 || !to.of_floats() || to.bits == 64) return;
    passes::WordPairs pairs(b);
    const auto convert = [&](uint32_t lane) {
      const Value words = b.Bitcast(module.types.Vector(ir::kU32, 2), Lane(b, longs, lane));
      return pairs.ConvertTo(module.types.ScalarOf(b.TypeOf(inst)), pairs.Split(words),
                             from.of_signed());
    };
    b.function().Replace(inst, ir::Formula(b).Build(b.TypeOf(inst), convert));
  });
}

}  // namespace refract::hlsl
