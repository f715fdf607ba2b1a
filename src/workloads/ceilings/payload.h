/* Random bytes for copies and messages, which the receiving side can check on its own. */
#pragma once

#include <stdint.h>

struct payload {
    void *data; /* aligned to 8 bytes */
    int64_t bytes;
    uint64_t key; /* decides the bytes, none of which is POISON_BYTE */
};

void payload_write(struct payload payload);
void payload_poison(struct payload payload);
/* Only a byte in each page, and the last: few cache lines are left for a copy to take back. */
void payload_poison_pages(struct payload payload);
int64_t payload_count_wrong_bytes(struct payload payload, int threads);
