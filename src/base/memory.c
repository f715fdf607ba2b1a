#include "base/memory.h"

#include <string.h>

#include "base/error.h"

void *memory_require(void *block)
{
    if (!block) {
        tell("out of memory");
        exit(EXIT_FAILED);
    }
    return block;
}

void *memory_allocate(size_t count, size_t item_size)
{
    return memory_require(calloc(count ? count : 1, item_size ? item_size : 1));
}

void *memory_copy(const void *source, size_t bytes)
{
    void *copy = memory_allocate(1, bytes);
    return bytes > 0 ? memcpy(copy, source, bytes) : copy;
}

/* A list's capacity is its count rounded up to a power of two, so it need not be stored. */
void *memory_grow(void *items, size_t count, size_t item_size)
{
    const bool is_full = (count & (count - 1)) == 0;
    return is_full ? memory_require(reallocarray(items, count ? 2 * count : 1, item_size)) : items;
}

void *memory_allocate_list(size_t count, size_t item_size)
{
    size_t capacity = 1;
    while (capacity < count)
        capacity *= 2;
    return memory_allocate(capacity, item_size);
}
