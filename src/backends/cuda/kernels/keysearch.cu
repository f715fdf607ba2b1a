/* The key search: a thread takes a group of keys, and keeps their subkeys in registers. */
#include "backends/cuda/kernels/launch.cuh"
#include "backends/shared/rc5.h"

/* Some seconds of work, and few enough blocks for any grid. */
constexpr int64_t MOST_GROUPS_A_LAUNCH = INT64_C(1) << 32;

template <int PIPES>
static __global__ void __launch_bounds__(BLOCK_THREADS)
    search_groups(key_search search, range groups)
{
    if (thread_index() < groups.count)
        rc5_search_group(&search, groups.first + thread_index(), RC5_THREAD_GROUP, PIPES);
}

template <int PIPES> static void search(struct queue *queue, const key_search *search)
{
    const range groups = key_groups(search, RC5_THREAD_GROUP);
    for (int64_t done = 0; done < groups.count; done += MOST_GROUPS_A_LAUNCH) {
        const range part = range_part(groups, done, MOST_GROUPS_A_LAUNCH);
        launch(queue, search_groups<PIPES>, blocks_for(part.count), *search, part);
    }
}

const keysearch_kernels cuda_keysearch_pipe1 = {search<1>};
const keysearch_kernels cuda_keysearch_pipe2 = {search<2>};
const keysearch_kernels cuda_keysearch_pipe4 = {search<4>};
