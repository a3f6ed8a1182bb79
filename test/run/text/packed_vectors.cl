// Vectors that are initialized at odd offsets: by a constructor, by an operator, by a function that
// returns through memory, and within a nested struct. Then lanes of such vectors as values.
//@ run
//@ arg data = 1, 2, 0*11
//@ expect data = 1, 2, 1, 7, 6, 8, 4, 2, 9,  13, 11, 15, 11

typedef struct {
  int4 lanes;
} Inner;

typedef struct __attribute__((packed)) {
  char tag;
  int2 made;
  char gap;
  int4 sum;
  long4 greatest;
  Inner inner[2];
} Packed;

Packed same(Packed given) { return given; }

kernel void run(global int* data) {
  const int one = data[0], two = data[1];
  Packed all[2] = {{one, (int2)(two, 7), 0, (int4)(one, two, 3, 4) * two,
                    max((long4)(one), (long4)(0, two, 4, 0)), {{(int4)(two)}, {(int4)(9)}}}};
  const int first = one - 1;
  data[2] = all[first].tag;
  data[3] = all[first].made.y;
  data[4] = all[first].sum.z;
  data[5] = all[first].sum.w + all[one].sum.w;
  data[6] = all[first].greatest.z;
  data[7] = all[first].inner[0].lanes.w;
  data[8] = all[first].inner[one].lanes.x;

  data[9] = (one ? all[first] : all[one]).made.y + (one ? all[first] : all[one]).sum.z;
  data[10] = same(all[first]).inner[one].lanes.y + same(all[first]).made.yx.y;
  data[11] = (+all[first].made).y + (+all[first].sum).wx.x;
  data[12] = (two, all[first].inner[one]).lanes.z + (two, all[first].inner[0]).lanes.z;
}
