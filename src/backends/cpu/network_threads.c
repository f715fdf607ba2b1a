#include "backends/cpu/network_threads.h"

#include <string.h>

#include "backends/cpu/cpu.h"
#include "base/memory.h"

struct worker {
    struct network_share share;
    double *sums;
};

struct plan {
    struct network_job job;
    struct share_kernels kernels;
    int threads;
    struct worker *workers;
};

void *network_threads_create(struct queue *queue, const struct network_job *job,
                             const struct share_kernels *kernels, int threads)
{
    struct plan *plan = memory_allocate(1, sizeof *plan);
    *plan = (struct plan){*job, *kernels, threads, memory_allocate(threads, sizeof *plan->workers)};
    const int64_t sums = job->wants_gradient ? network_weights(&job->shape) : job->networks;
    for (int thread = 0; thread < threads; thread++) {
        struct worker *worker = &plan->workers[thread];
        worker->share = (struct network_share){
            queue, &plan->job, .records = range_share(job->records, thread, threads)};
        worker->share.work_space = kernels->create_work_space(&worker->share);
        worker->sums = cpu_memory.allocate(queue, sums * (int64_t)sizeof(double));
    }
    return plan;
}

/* Threads are summed in a fixed order, so that a run can be repeated exactly. */
static void sum_over_threads(const struct plan *plan, share_function *add, const void *weights,
                             double *sums, int64_t count)
{
#pragma omp parallel for num_threads(plan->threads)
    for (int thread = 0; thread < plan->threads; thread++) {
        const struct worker *worker = &plan->workers[thread];
        memset(worker->sums, 0, count * sizeof *sums);
        add(&worker->share, weights, worker->sums);
    }
    memset(sums, 0, count * sizeof *sums);
    for (int thread = 0; thread < plan->threads; thread++)
        for (int64_t i = 0; i < count; i++)
            sums[i] += plan->workers[thread].sums[i];
}

void network_threads_errors(void *state, const void *weights, double *sums)
{
    const struct plan *plan = state;
    sum_over_threads(plan, plan->kernels.add_errors, weights, sums, plan->job.networks);
}

void network_threads_gradient(void *state, const void *weights, double *sums)
{
    const struct plan *plan = state;
    sum_over_threads(plan, plan->kernels.add_gradient, weights, sums,
                     network_weights(&plan->job.shape));
}

void network_threads_destroy(void *state)
{
    struct plan *plan = state;
    for (int thread = 0; thread < plan->threads; thread++) {
        const struct worker *worker = &plan->workers[thread];
        cpu_memory.release(worker->share.queue, worker->sums);
        plan->kernels.destroy_work_space(&worker->share);
    }
    free(plan->workers);
    free(plan);
}

void network_share_release(const struct network_share *share)
{
    cpu_memory.release(share->queue, share->work_space);
}
