# Finds what `make check` needs. Without it the program still builds.
AC_DEFUN([HPCURVE_TEST_TOOLS], [
    PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
    AC_PATH_PROG([BATS], [bats])
    AS_IF([test $have_cmocka = yes && test -n "$BATS"],
        [can_test=yes tests_summary="cmocka and bats"],
        [can_test=no tests_summary="no: they need cmocka and bats (packages libcmocka-dev and bats)"])
    AM_CONDITIONAL([CAN_TEST], [test $can_test = yes])

    AC_ARG_ENABLE([sanitizers],
        [AS_HELP_STRING([--enable-sanitizers], [build with ASan and UBSan, for testing])])
    AS_IF([test "$enable_sanitizers" = yes],
        [CFLAGS="$CFLAGS -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"])
    AM_CONDITIONAL([SANITIZE], [test "$enable_sanitizers" = yes])
])
