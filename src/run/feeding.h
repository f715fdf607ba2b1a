/* How a device is fed: whether the host's cores are busy meanwhile, and how it is waited for. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/error.h"
#include "base/memory.h"
#include "run/host.h"
#include "run/resource_limits.h"

enum host_load { HOST_IDLE, HOST_BUSY, HOST_LOAD_COUNT };
enum gpu_wait { WAIT_SPIN, WAIT_BLOCK, GPU_WAIT_COUNT };

extern const char *const host_load_words[];
extern const char *const gpu_wait_words[];

/* Threads that compute and do nothing else. All zeros is a load of none. */
struct busy_load {
    LIST_OF(pthread_t) threads;
    atomic_bool must_stop;
};

/* The threads that fill a rank's share of the cores, and no more. */
int busy_load_count_threads(const struct host_facts *host, const struct limits *limits, int cores);

/* The load must not move until it is stopped. */
void busy_load_start(struct busy_load *load, int threads, struct error *error);
void busy_load_stop(struct busy_load *load);

/* The CPU time of this process so far, without the load's, which may be NULL. */
double busy_load_other_cpu_seconds(const struct busy_load *load);
