/* What every kernel starts from. */

#define JOINED(left, right) left##right
#define VECTOR_OF(type, lanes) JOINED(type, lanes)

/* A device address arrives as a buffer and an offset in bytes. */
#define ARRAY_ARGUMENT(name) __global char *name##_buffer, long name##_offset
#define ARRAY(type, name) ((__global type *)(name##_buffer + name##_offset))

/* A CPU's item takes a stretch of the pieces, and a GPU's neighbouring items take neighbours. */
#if ON_CPU
#define FIRST_PIECE(item, count) ((long)(item) * (count) / (long)get_global_size(0))
#define FOR_EACH_PIECE(piece, count)                          \
    for (long piece = FIRST_PIECE(get_global_id(0), count),   \
              end = FIRST_PIECE(get_global_id(0) + 1, count); \
         piece < end; piece++)
#else
#define FOR_EACH_PIECE(piece, count) \
    NOT_UNROLLED                     \
    for (long piece = get_global_id(0); piece < (count); piece += get_global_size(0))
#endif
