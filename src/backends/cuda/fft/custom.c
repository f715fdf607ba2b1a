/* The `custom` variant: picks one of its ways for a batch. Short rows have one that is always best.
 * For other shapes it races the tilings and cuFFT, as FFTW's planner would.
 *
 * Complex rows of up to 8192 points take one pass over memory. Larger and real shapes are cut
 * into tiles, which may span several axes. A cluster of blocks holds up to 2^17 points in its
 * shared memory for a single pass; or else several passes share a launch, and follow each other
 * so closely that the points stay in the cache. A filter is applied in the middle of a pass. A
 * block uses up to 136 KB of shared memory and, where a card has less, a slower way within 48
 * KB. */
#include <math.h>

#include "backends/cuda/fft/graph.h"
#include "backends/cuda/fft/planner/steps.h"
#include "backends/cuda/internal.h"
#include "backends/cuda/kernels/fft/launchers.h"
#include "base/clock.h"
#include "base/math/range.h"
#include "base/memory.h"

enum { RACE_BYTES = 256 << 20, MOST_RACE_RUNS = 64, RACE_REPEATS = 3 };

static const struct fft_tiling tilings[] = {
    {7, true, 60},  {8, true, 60},  {7, false, 45}, {7, false, 60},
    {7, false, 75}, {8, false, 45}, {8, false, 60}, {8, false, 75},
};
enum { LIBRARY = COUNT_OF(tilings) }; /* the entrant after them */

struct plan {
    struct queue *queue;
    const struct fft_way *way;
    void *own; /* the way's plan, or NULL */
    struct fft_graph graph;
};

static struct plan plan_entrant(struct queue *queue, const struct fft_batch *batch, int entrant)
{
    const struct fft_way *ways[] = {&fft_short_rows, &fft_tiled, &fft_long_real_rows};
    struct plan plan = {.queue = queue, .way = &fft_library};
    if (entrant == LIBRARY)
        plan.own = plan.way->create(queue, batch, (struct fft_tiling){0});
    for (size_t i = 0; entrant < LIBRARY && i < COUNT_OF(ways) && !plan.own; i++) {
        plan.way = ways[i];
        plan.own = plan.way->create(queue, batch, tilings[entrant]);
    }
    return plan;
}

static void release(struct plan *plan)
{
    fft_graph_release(&plan->graph);
    if (plan->own)
        plan->way->destroy(plan->own);
}

static double time_series(struct plan *plan, const struct fft_series *series)
{
    double least = INFINITY;
    if (!plan->own || failed(plan->queue->error))
        return least;
    fft_graph_record(plan->queue, &plan->graph, plan->way, plan->own, series);
    for (int repeat = 0; repeat < RACE_REPEATS; repeat++) {
        const double start = clock_now();
        fft_graph_replay(plan->queue, &plan->graph);
        cuda_finish(plan->queue);
        least = fmin(least, clock_now() - start);
    }
    return least;
}

/* One plan exists at a time, so that the race needs no more memory than its winner might. An
 * entrant that does not fit has lost. */
static int race(struct queue *queue, const struct fft_batch *batch, const struct fft_series *series)
{
    char detail[DETAIL_SIZE];
    memcpy(detail, queue->detail, sizeof detail);
    double least = INFINITY;
    int winner = LIBRARY;
    for (int entrant = 0; entrant <= LIBRARY && !failed(queue->error); entrant++) {
        struct plan plan = plan_entrant(queue, batch, entrant);
        const double seconds = time_series(&plan, series);
        release(&plan);
        if (queue->error->kind == ERROR_UNFIT) {
            *queue->error = (struct error){0};
        } else if (seconds < least) {
            least = seconds;
            winner = entrant;
        }
    }
    memcpy(queue->detail, detail, sizeof detail);
    return winner;
}

/* The race takes at most a quarter of the free memory for each of its own arrays. */
static int64_t spare_bytes(struct queue *queue)
{
    return cuda_memory.free_bytes(queue) / 4;
}

/* A filter costs cuFFT a pass of its own, and so can change the winner. */
static void *make_filter(struct queue *queue, const struct fft_batch *batch)
{
    const int64_t bytes = fft_spectrum_bytes(batch, 1);
    return batch->is_filtered && bytes <= spare_bytes(queue) ? cuda_allocate_zeros(queue, bytes)
                                                             : NULL;
}

/* A small batch would stay in the cache, so where there is room the race is on many of them. */
static int find_fastest(struct queue *queue, const struct fft_batch *batch, void *input,
                        void *output)
{
    const int64_t input_bytes = round_up(fft_input_bytes(batch, batch->count), FFT_ALIGNMENT);
    const int64_t step =
        input_bytes + round_up(fft_output_bytes(batch, batch->count), FFT_ALIGNMENT);
    void *filter = make_filter(queue, batch);
    const int64_t runs = smaller(smaller(RACE_BYTES, spare_bytes(queue)) / step, MOST_RACE_RUNS);
    char *sets = runs > 1 ? cuda_allocate_zeros(queue, runs * step) : NULL;
    const struct fft_series series =
        sets ? (struct fft_series){sets, sets + input_bytes, filter, runs, step, step}
             : (struct fft_series){input, output, filter, .count = 1};
    const int winner = race(queue, batch, &series);
    cuda_memory.release(queue, sets);
    cuda_memory.release(queue, filter);
    return winner;
}

/* The row tells of a trial's first plan, so its later ones do not race, and keep to our code. */
static bool is_to_race(const struct queue *queue, const struct fft_batch *batch)
{
    return batch->planning_seconds > 0 && problem_is_possible(batch) &&
           !fft_find_kernel(batch, 0).function && !strstr(queue->detail, "shared_bytes") &&
           !strstr(queue->detail, "fallback");
}

static void *create(struct queue *queue, const struct fft_batch *batch, void *input, void *output)
{
    const bool races = is_to_race(queue, batch);
    struct plan plan =
        plan_entrant(queue, batch, races ? find_fastest(queue, batch, input, output) : 0);
    if (!plan.own)
        plan = plan_entrant(queue, batch, LIBRARY);
    if (plan.way == &fft_library && !strstr(queue->detail, "fallback"))
        TEXT_APPEND(queue->detail, " ", "fallback=cufft");
    return memory_copy(&plan, sizeof plan);
}

static void transform(void *state, const void *input, void *output, const void *filter)
{
    const struct plan *plan = state;
    plan->way->transform(plan->own, input, output, filter);
}

static void record(void *state, const struct fft_series *series)
{
    struct plan *plan = state;
    fft_graph_record(plan->queue, &plan->graph, plan->way, plan->own, series);
}

static void replay(void *state)
{
    const struct plan *plan = state;
    fft_graph_replay(plan->queue, &plan->graph);
}

static void destroy(void *state)
{
    release(state);
    free(state);
}

const struct fft_kernels cuda_custom_fft = {
    .create = create,
    .transform = transform,
    .destroy = destroy,
    .record = record,
    .replay = replay,
};
