/* The table that the OpenCL module exports. */
#include "backends/opencl/module.h"
#include "backends/shared/nvml.h"

static const struct copy_source pinned = {.is_pinned = true};
static const struct copy_source pageable = {.is_pinned = false};

static const struct variant variants[] = {
    {"pipe1", VARIANT_ALTERNATIVE, CONTRACT_KEYSEARCH, &opencl_pipe1, .is_solo = false},
    {"pipe2", VARIANT_ALTERNATIVE, CONTRACT_KEYSEARCH, &opencl_pipe2, .is_solo = false},
    {"pipe4", VARIANT_OWN, CONTRACT_KEYSEARCH, &opencl_pipe4, .is_solo = false},
    {"kernel", VARIANT_OWN, CONTRACT_ELEMENTWISE, &opencl_elementwise, .is_solo = false},
    {"triad", VARIANT_OWN, CONTRACT_TRIAD, &opencl_triad, .is_solo = false},
    {"pinned", VARIANT_LIBRARY, CONTRACT_COPY, &pinned, .is_solo = false},
    {"pageable", VARIANT_LIBRARY, CONTRACT_COPY, &pageable, .is_solo = false},
    {0},
};

const struct backend hpcurve_backend = {
    .abi = BACKEND_ABI,
    .count_devices = opencl_count_devices,
    .describe = opencl_describe,
    .list_versions = opencl_list_versions,
    .open = opencl_open,
    .close = opencl_close,
    .finish = opencl_finish,
    .sensors = &nvml_sensors,
    .memory = &opencl_memory,
    .add_vectors = opencl_add_vectors,
    .variants = variants,
};
