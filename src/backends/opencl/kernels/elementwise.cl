/* A piece is CHAINS values that lie side by side. */
__kernel void iterate(long pieces, long iterations, ARRAY_ARGUMENT(starts), ARRAY_ARGUMENT(values),
                      ARRAY_ARGUMENT(sums))
{
    FOR_EACH_PIECE (piece, pieces)
        squaring_run(ARRAY(squaring_values, starts) + piece * CHAINS,
                     ARRAY(squaring_values, values) + piece * CHAINS,
                     ARRAY(squaring_sums, sums) + piece * CHAINS, iterations, CHAINS, 1);
}
