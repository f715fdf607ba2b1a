#include <pthread.h>
#include <stdlib.h>
#include <strings.h>

#include "backends/cpu/simd/simd.h"
#include "config.h"

extern const struct simd_kernels simd_baseline_single, simd_baseline_double;
extern const struct simd_kernels simd_avx2_single, simd_avx2_double;
extern const struct simd_kernels simd_avx512_single, simd_avx512_double;

static const struct simd_kernels *const builds[][PRECISION_COUNT] = {
    {&simd_baseline_single, &simd_baseline_double},
#ifdef HAVE_X86_SIMD
    {&simd_avx2_single, &simd_avx2_double},
    {&simd_avx512_single, &simd_avx512_double},
#endif
};

static int count_supported(void)
{
#ifdef HAVE_X86_SIMD
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
        return 3;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return 2;
#endif
    return 1;
}

const struct simd_kernels *simd_supported(enum precision precision, int index)
{
    return index < count_supported() ? builds[index][precision] : NULL;
}

static int chosen;

static void choose(void)
{
    const char *widest = getenv("HPCURVE_SIMD");
    while (chosen + 1 < count_supported() &&
           !(widest && strcasecmp(widest, builds[chosen][0]->name) == 0))
        chosen++;
}

const struct simd_kernels *simd_select(enum precision precision)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, choose);
    return builds[chosen][precision];
}
