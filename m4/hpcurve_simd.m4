# Finds out whether the vector kernels can also be built for AVX2 and AVX-512. Which build runs is
# decided at run time, since a login node's CPU is not the compute node's.
AC_DEFUN([HPCURVE_SIMD], [
    dnl On x86, GCC otherwise writes long chains of dependent instructions one after the other.
    interleave="-fschedule-insns -fsched-pressure"
    HPCURVE_LINKS([-Werror $interleave], [], [], [], [], [interleave=])
    AC_SUBST([AVX2_CFLAGS], ["-mavx2 -mfma $interleave"])
    AC_SUBST([AVX512_CFLAGS], ["-mavx512f -mavx512dq -mfma $interleave"])
    AC_MSG_CHECKING([whether the compiler builds for AVX2 and AVX-512])
    HPCURVE_LINKS([$AVX512_CFLAGS], [], [], [return __builtin_cpu_supports("avx512dq");],
        [x86_simd=yes simd_summary="baseline, AVX2, AVX-512"
         AC_DEFINE([HAVE_X86_SIMD], [1], [The kernels are also built for AVX2 and AVX-512.])],
        [x86_simd=no simd_summary=baseline])
    AC_MSG_RESULT([$x86_simd])
    AM_CONDITIONAL([HAVE_X86_SIMD], [test $x86_simd = yes])
])
