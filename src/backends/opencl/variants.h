/* The variants of the OpenCL module. */
#pragma once

#include "backends/contracts/variant_table.h"

#define OPENCL_VARIANTS(ROW)                                             \
    ROW("pipe1", VARIANT_ALTERNATIVE, CONTRACT_KEYSEARCH, opencl_pipe1)  \
    ROW("pipe2", VARIANT_ALTERNATIVE, CONTRACT_KEYSEARCH, opencl_pipe2)  \
    ROW("pipe4", VARIANT_OWN, CONTRACT_KEYSEARCH, opencl_pipe4)          \
    ROW("kernel", VARIANT_OWN, CONTRACT_ELEMENTWISE, opencl_elementwise) \
    ROW("triad", VARIANT_OWN, CONTRACT_TRIAD, opencl_triad)              \
    ROW("pinned", VARIANT_LIBRARY, CONTRACT_COPY, pinned_source)         \
    ROW("pageable", VARIANT_LIBRARY, CONTRACT_COPY, pageable_source)

OPENCL_VARIANTS(DECLARE_VARIANT)
