# Finds BLAS with LAPACK, and ScaLAPACK, all with 32-bit integers.

# HPCURVE_FIRST_THAT_LINKS(VARIABLE, GIVEN, CANDIDATES, OTHER-LIBS, FUNCTIONS, IF-NONE)
AC_DEFUN([HPCURVE_FIRST_THAT_LINKS], [
    found=no
    AS_CASE([$2], [""|yes], [set -- $3], [set -- "$2"])
    for libs in "$[]@"; do
        HPCURVE_LINKS([], [$libs $4], [m4_foreach_w([name], [$5], [char name (void);])],
            [m4_foreach_w([name], [$5], [name ();])], [found=$libs $1=$libs; break])
    done
    AC_MSG_RESULT([$found])
    AS_IF([test "$found" = no], [$6])
    AC_SUBST([$1])
])

AC_DEFUN([HPCURVE_LINEAR_ALGEBRA], [
    AC_ARG_WITH([blas], [AS_HELP_STRING([--with-blas=LIBS], [linker flags for BLAS and LAPACK])])
    AC_MSG_CHECKING([for BLAS and LAPACK])
    HPCURVE_FIRST_THAT_LINKS([BLAS_LIBS], [$with_blas],
        [-lflexiblas -lopenblas -lmkl_rt "-lflame -lblis" "-llapack -lblas"], [], [dgemm_ dgetrf_],
        [HPCURVE_MISSING([BLAS with LAPACK], [libopenblas-dev], [pass --with-blas=LIBS])])

    AC_ARG_WITH([scalapack], [AS_HELP_STRING([--with-scalapack=LIBS], [linker flags for ScaLAPACK])])
    AC_MSG_CHECKING([for ScaLAPACK])
    dnl A module's or an environment's build comes first. Debian has one per MPI, and the wrong one
    dnl links but crashes.
    HPCURVE_LINKS([$MPI_CFLAGS], [$MPI_LIBS], [@%:@include <mpi.h>], [return OPEN_MPI;],
        [mpi_family=openmpi], [mpi_family=mpich])
    AC_SUBST([mpi_family])
    AC_DEFINE_UNQUOTED([MPI_FAMILY], ["$mpi_family"], [openmpi, or mpich for the others.])
    HPCURVE_FIRST_THAT_LINKS([SCALAPACK_LIBS], [$with_scalapack],
        [-lscalapack -lscalapack-$mpi_family], [$BLAS_LIBS $MPI_LIBS], [pdgetrf_ Cblacs_gridinit],
        [HPCURVE_MISSING([ScaLAPACK], [libscalapack-$mpi_family-dev], [pass --with-scalapack=LIBS])])
])
