// How a header that is shared with Objective-C declares its enumerations.
#define NS_ENUM(type, name) enum name : type name; enum name : type
typedef NS_ENUM(metal::int32_t, BufferIndex) { kCounts = 1 };

kernel void count(device int* counts [[buffer(kCounts)]]) { counts[0] = kCounts; }
