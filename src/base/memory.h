/* Bookkeeping memory: small blocks, strings and growing lists, without which nothing can go on.
 * Running out of it ends the program. A problem's data comes from a back end instead. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers */
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The type of a growing list. All zeros is an empty one, and free(list.items) releases it. */
#define LIST_OF(type)                                         \
    struct {                                                  \
        type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        size_t count;                                         \
    }

/* Adds an item, which may move the others. */
#define APPEND(list, ...)                                                                          \
    do {                                                                                           \
        (list).items = memory_grow((list).items, (list).count, sizeof(__typeof__(*(list).items))); \
        (list).items[(list).count] = __VA_ARGS__;                                                  \
        (list).count++;                                                                            \
    } while (0)

/* Points `item` at each item in turn. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_EACH(item, list)                             \
    for (__typeof__(*(list).items) *item = (list).items; \
         item && item != (list).items + (list).count; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Zeroed, and never NULL. */
__attribute__((returns_nonnull)) void *memory_allocate(size_t count, size_t item_size);
__attribute__((returns_nonnull)) void *memory_copy(const void *source, size_t bytes);

/* Makes room for one item more in a list that has `count` and was grown by this function alone. */
__attribute__((returns_nonnull)) void *memory_grow(void *items, size_t count, size_t item_size);

/* Makes a list of `count` zeroed items that APPEND can go on with. */
__attribute__((returns_nonnull)) void *memory_allocate_list(size_t count, size_t item_size);

/* Returns its argument, the result of some other allocation, unless that is NULL. */
__attribute__((returns_nonnull)) void *memory_require(void *block);
