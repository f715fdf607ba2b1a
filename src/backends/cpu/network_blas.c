/* The `blas` variant of training. Each thread takes its own records through the layers with serial
 * BLAS, in blocks that stay in its cache: the products are too thin to share between threads. */
#include <string.h>

#include "backends/cpu/blas.h"
#include "backends/cpu/cpu.h"
#include "backends/cpu/layer_operations.h"
#include "base/memory.h"

enum { THREAD_WORK_SPACE = 192 << 10 };

struct worker {
    struct layered_pass pass;
    double *sums;
};

struct plan {
    struct network_job job;
    int threads;
    struct worker *workers;
};

typedef void pass_function(const struct layered_pass *pass, const void *weights, double *sums);

static void *create(struct queue *queue, const struct network_job *job)
{
    struct plan *plan = memory_allocate(1, sizeof *plan);
    *plan =
        (struct plan){*job, queue->threads, memory_allocate(queue->threads, sizeof *plan->workers)};
    const int64_t sums = job->wants_gradient ? network_weights(&job->shape) : job->networks;
    for (int thread = 0; thread < plan->threads; thread++) {
        struct worker *worker = &plan->workers[thread];
        worker->pass = (struct layered_pass){
            .queue = queue,
            .operations = &cpu_layer_operations,
            .job = &plan->job,
            .records = range_share(job->records, thread, plan->threads),
            .networks_at_once = 1,
        };
        layered_pass_prepare(&worker->pass, THREAD_WORK_SPACE);
        worker->sums = cpu_memory.allocate(queue, sums * (int64_t)sizeof(double));
    }
    blas_use_threads(1);
    return plan;
}

/* Threads are summed in a fixed order, so that a run can be repeated exactly. */
static void sum_over_threads(const struct plan *plan, pass_function *add, const void *weights,
                             double *sums, int64_t count)
{
#pragma omp parallel for num_threads(plan->threads)
    for (int thread = 0; thread < plan->threads; thread++) {
        const struct worker *worker = &plan->workers[thread];
        memset(worker->sums, 0, count * sizeof *sums);
        add(&worker->pass, weights, worker->sums);
    }
    memset(sums, 0, count * sizeof *sums);
    for (int thread = 0; thread < plan->threads; thread++)
        for (int64_t i = 0; i < count; i++)
            sums[i] += plan->workers[thread].sums[i];
}

static void errors(void *state, const void *weights, double *sums)
{
    const struct plan *plan = state;
    sum_over_threads(plan, layered_pass_add_errors, weights, sums, plan->job.networks);
}

static void gradient(void *state, const void *weights, double *sums)
{
    const struct plan *plan = state;
    sum_over_threads(plan, layered_pass_add_gradient, weights, sums,
                     network_weights(&plan->job.shape));
}

static void destroy(void *state)
{
    struct plan *plan = state;
    for (int thread = 0; thread < plan->threads; thread++) {
        struct worker *worker = &plan->workers[thread];
        cpu_memory.release(worker->pass.queue, worker->sums);
        layered_pass_release(&worker->pass);
    }
    free(plan->workers);
    free(plan);
}

const struct network_kernels cpu_network_blas = {create, errors, gradient, destroy};
