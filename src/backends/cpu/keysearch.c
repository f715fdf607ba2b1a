/* The key search on the CPU's threads. This file is built without vectorisation. */
#include "backends/cpu/cpu.h"
#include "backends/cpu/simd/builds.h"
#include "backends/shared/rc5.h"

typedef void group_search(const struct key_search *search, int64_t group);

group_search SIMD_BUILDS(, search_key_group);

static void search_in_groups(struct queue *queue, const struct key_search *search,
                             group_search *search_group)
{
    const struct range groups = key_groups(search, RC5_LARGEST_GROUP);
#pragma omp parallel for num_threads(queue->threads) if (groups.count > 1) \
    schedule(dynamic, cpu_chunk(queue, groups.count))
    for (int64_t group = 0; group < groups.count; group++)
        search_group(search, groups.first + group);
}

/* The copy of the search is one that no find can overwrite, and so may stay in registers. */
#define DEFINE_PIPES(count)                                                             \
    static void search_group_in_##count(const struct key_search *search, int64_t group) \
    {                                                                                   \
        const struct key_search own = *search;                                          \
        rc5_search_group(&own, group, RC5_LARGEST_GROUP, count);                        \
    }                                                                                   \
    static void search_in_##count(struct queue *queue, const struct key_search *search) \
    {                                                                                   \
        search_in_groups(queue, search, search_group_in_##count);                       \
    }                                                                                   \
    const struct keysearch_kernels cpu_keysearch_pipe##count = {search_in_##count}

DEFINE_PIPES(1);
DEFINE_PIPES(2);
DEFINE_PIPES(4);

static void search_simd(struct queue *queue, const struct key_search *search)
{
    static group_search *const builds[] = {SIMD_BUILDS(, search_key_group)};
    cpu_note_instruction_set(queue);
    search_in_groups(queue, search, builds[simd_chosen()]);
}

const struct keysearch_kernels cpu_keysearch_simd = {search_simd};
