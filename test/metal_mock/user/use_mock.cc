#include <cstdlib>

namespace {

[[gnu::constructor]] void UseMock() {
  setenv("REFRACT_METAL_ROOT", METAL_MOCK_ROOT, /*overwrite=*/0);
}

}  // namespace
