/* Spreads a network job over threads, for any CPU variant: each takes its own records. */
#pragma once

#include "backends/contracts/network.h"
#include "base/range.h"

struct network_share {
    struct queue *queue;
    const struct network_job *job;
    struct range records;
    void *work_space; /* the variant's own */
};

/* Adds a share's records to the sums of contracts/network.h. */
typedef void share_function(const struct network_share *share, const void *weights, double *sums);

struct share_kernels {
    void *(*create_work_space)(const struct network_share *share);
    void (*destroy_work_space)(const struct network_share *share);
    share_function *add_errors, *add_gradient;
};

/* With these, a variant keeps CONTRACT_NETWORK. `kernels` is copied. */
void *network_threads_create(struct queue *queue, const struct network_job *job,
                             const struct share_kernels *kernels, int threads);
void network_threads_errors(void *state, const void *weights, double *sums);
void network_threads_gradient(void *state, const void *weights, double *sums);
void network_threads_destroy(void *state);

/* For a work space that is one block of cpu_memory. */
void network_share_release(const struct network_share *share);
