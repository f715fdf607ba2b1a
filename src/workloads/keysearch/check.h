/* Poses a key search, and checks its finds with a plain cipher of its own. */
#pragma once

#include "backends/contracts/keysearch.h"

/* The search of `share` of `size` keys, without its places on the device. The seed decides where
 * in those the key of RSA's practice contest lies. */
struct key_search keysearch_pose(int64_t size, struct range share, uint64_t seed);

struct key_finds {
    int64_t *keys; /* the check sorts them */
    int64_t count; /* as the kernel counted them, which may be more than were stored */
};

struct key_faults {
    int64_t count;
    const char *measure; /* what the first kind of them is */
};

struct key_faults keysearch_check(const struct key_search *search, struct key_finds finds,
                                  uint64_t seed, int threads);

/* RC5-32/12/9 as it is defined, with the key as struct key_search names it. */
void keysearch_encrypt(uint32_t first_byte, int64_t key, uint32_t block[2]);
