/* Builds a kernel on its first use, and runs it. */
#pragma once

#include "backends/opencl/module.h"

enum { MOST_KERNEL_TEXTS = 4, MOST_KERNEL_ARGUMENTS = 12 };

/* A value, or else a device address, which the kernel takes with ARRAY_ARGUMENT. */
struct argument {
    const void *pointer;
    size_t value_bytes;
};

#define VALUE_ARGUMENT(variable)      \
    {                                 \
        &(variable), sizeof(variable) \
    }
#define ARRAY_ARGUMENT(address) \
    {                           \
        (address), 0            \
    }

struct launch {
    const char *name;
    const char *texts[MOST_KERNEL_TEXTS]; /* its source, which follows kernels/prelude.cl */
    char options[96];                     /* for the compiler */
    int64_t pieces;                       /* of work, which FOR_EACH_PIECE shares out */
    struct argument arguments[MOST_KERNEL_ARGUMENTS];
};

void opencl_launch(struct queue *queue, const struct launch *launch);

/* The files that local.am lists in opencl_texts, as the build embeds them. */
extern const char text_of_kernel_language[], text_of_key_search[], text_of_rc5[],
    text_of_squaring[], text_of_prelude[], text_of_add_vectors[], text_of_keysearch[],
    text_of_elementwise[], text_of_squaring_vectors[], text_of_triad[];
