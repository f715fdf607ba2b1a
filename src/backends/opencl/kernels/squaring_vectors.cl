/* The types that squaring.h asks for, where a value has several LANES. */
#if LANES > 1
#define SQUARING_VECTORS
typedef VECTOR_OF(float, LANES) squaring_values;
typedef VECTOR_OF(uint, LANES) squaring_sums;
#define squaring_to_sums(values) VECTOR_OF(as_uint, LANES)(VECTOR_OF(convert_int, LANES)(values))
#endif
