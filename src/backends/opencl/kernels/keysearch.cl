/* A piece is a group of GROUP_KEYS keys, which go through in PIPES pipes. */
__kernel void search_keys(long groups, uint first_byte, long first, long count, uint2 plain,
                          uint cipher, uint mask, ARRAY_ARGUMENT(find_count), ARRAY_ARGUMENT(finds),
                          uint most_finds)
{
    const struct key_search search = {
        .first_byte = first_byte,
        .first = first,
        .count = count,
        .plain = {plain.x, plain.y},
        .cipher = cipher,
        .mask = mask,
        .find_count = ARRAY(uint, find_count),
        .finds = ARRAY(long, finds),
        .most_finds = most_finds,
    };
    FOR_EACH_PIECE (group, groups)
        rc5_search_group(&search, first / GROUP_KEYS + group, GROUP_KEYS, PIPES);
}
