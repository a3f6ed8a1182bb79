typedef struct {
  uint2 pair;
  uint last;
} Inner;

typedef struct {
  Inner at[2];
} rf_array2_Inner;

typedef struct {
  uint first;
  char rf_padding0[4];
  rf_array2_Inner inner;
} Record;

__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void main_(const global Record* given, global Record* result) {
  Record record = *given;
  const uint tmp = min(given->first, 1u);
  record.inner.at[tmp].last += 10u;
  const Record tmp_1 = record;
  result->first = tmp_1.first;
  rf_array2_Inner tmp_2 = tmp_1.inner;
  for (uint i = 0u; i < 2u; i++) {
    const uint tmp_3 = i;
    const Inner tmp_4 = tmp_2.at[tmp_3];
    result->inner.at[tmp_3].pair = tmp_4.pair;
    result->inner.at[tmp_3].last = tmp_4.last;
  }
}
