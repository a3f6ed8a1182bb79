/* A program in C that links the static library. */
#include <refract/refract.h>
#include <string.h>

int main(void) {
  const char* text = "@compute @workgroup_size(1) fn blur() {}";
  const refract_source source = {REFRACT_LANGUAGE_WGSL, "blur.wgsl", text, strlen(text)};
  refract_result* result = refract_compile(&source, 1, NULL);
  const bool ok = result != NULL && result->status == REFRACT_STATUS_OK && result->code_size > 0;
  refract_result_destroy(result);
  return ok ? 0 : 1;
}
