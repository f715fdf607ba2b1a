/* The table that the CUDA module exports. */
#include "backends/cuda/kernels/launchers.h"
#include "backends/cuda/module.h"
#include "backends/shared/nvml.h"
#include "config.h"

static const struct product_kernels product = {cuda_multiply};
static const struct triad_kernels triad = {launch_add_scaled};
static const struct copy_source pinned = {.is_pinned = true}, pageable = {.is_pinned = false};

static const struct variant variants[] = {
    {"cusolver", VARIANT_LIBRARY, CONTRACT_SOLVER, &cuda_cusolver, .is_solo = true},
    {"lookahead", VARIANT_OWN, CONTRACT_LU, &cuda_lu, .is_solo = false},
    {"cufft", VARIANT_LIBRARY, CONTRACT_FFT, &cuda_cufft, .is_solo = false},
    {"custom", VARIANT_OWN, CONTRACT_FFT, &cuda_custom_fft, .is_solo = false},
    {"blas", VARIANT_LIBRARY, CONTRACT_NETWORK, &cuda_network_blas, .is_solo = false},
    {"fused", VARIANT_OWN, CONTRACT_NETWORK, &cuda_network_fused, .is_solo = false},
    {"cublas", VARIANT_LIBRARY, CONTRACT_PRODUCT, &product, .is_solo = false},
    {"triad", VARIANT_OWN, CONTRACT_TRIAD, &triad, .is_solo = false},
    {"pinned", VARIANT_LIBRARY, CONTRACT_COPY, &pinned, .is_solo = false},
    {"pageable", VARIANT_LIBRARY, CONTRACT_COPY, &pageable, .is_solo = false},
    {"pipe1", VARIANT_ALTERNATIVE, CONTRACT_KEYSEARCH, &cuda_keysearch_pipe1, .is_solo = false},
    {"pipe2", VARIANT_ALTERNATIVE, CONTRACT_KEYSEARCH, &cuda_keysearch_pipe2, .is_solo = false},
    {"pipe4", VARIANT_OWN, CONTRACT_KEYSEARCH, &cuda_keysearch_pipe4, .is_solo = false},
    {"kernel", VARIANT_OWN, CONTRACT_ELEMENTWISE, &cuda_elementwise, .is_solo = false},
    {0},
};

static const struct trainer_kernels trainers = {launch_remember_bests, launch_move_swarm,
                                                launch_step_rprop};

const struct backend hpcurve_backend = {
    .abi = BACKEND_ABI,
    .count_devices = cuda_count_devices,
    .describe = cuda_describe,
    .list_versions = cuda_list_versions,
    .open = cuda_open,
    .open_beside = cuda_open_beside,
    .close = cuda_close,
    .finish = cuda_finish,
    .sensors = &nvml_sensors,
    .memory = &cuda_memory,
    .events = &cuda_events,
#ifdef HAVE_NCCL
    .links = &cuda_links,
#endif
    .trainers = &trainers,
    .add_vectors = launch_add_vectors,
    .variants = variants,
};
