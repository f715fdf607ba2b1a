__kernel void add_vectors(ARRAY_ARGUMENT(sum), ARRAY_ARGUMENT(left), ARRAY_ARGUMENT(right),
                          long count)
{
    FOR_EACH_PIECE (i, count)
        ARRAY(float, sum)[i] = ARRAY(float, left)[i] + ARRAY(float, right)[i];
}
