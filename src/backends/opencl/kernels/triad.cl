/* A piece is a vector of 16 bytes, without which a GPU has too few loads under way to fill its
 * memory's bandwidth. What is left over, or does not lie so, goes number by number. */
typedef VECTOR_OF(REAL, LANES) reals;

__kernel void add_scaled(long count, REAL factor, ARRAY_ARGUMENT(result), ARRAY_ARGUMENT(left),
                         ARRAY_ARGUMENT(right))
{
    const bool is_aligned = (result_offset | left_offset | right_offset) % sizeof(reals) == 0;
    const long vectors = is_aligned ? count / LANES : 0;
    FOR_EACH_PIECE (i, vectors)
        ARRAY(reals, result)[i] = ARRAY(reals, left)[i] + factor * ARRAY(reals, right)[i];
    FOR_EACH_PIECE (spare, count - vectors * LANES) {
        const long i = vectors * LANES + spare;
        ARRAY(REAL, result)[i] = ARRAY(REAL, left)[i] + factor * ARRAY(REAL, right)[i];
    }
}
