dnl Fills in the modulefile: where it goes, and which modules it loads first.
AC_DEFUN([HPCURVE_MODULEFILE], [
AC_ARG_WITH([modulefiles],
    [AS_HELP_STRING([--with-modulefiles=DIR],
        [install the modulefile as DIR/hpcurve/VERSION (default: DATADIR/modulefiles)])])
AS_CASE([$with_modulefiles], [""|yes], [with_modulefiles='${datadir}/modulefiles'],
    [no], [with_modulefiles='${pkgdatadir}/modulefiles'])
AC_SUBST([modulefilesdir], [$with_modulefiles])

AC_ARG_WITH([modules],
    [AS_HELP_STRING([--with-modules=LIST],
        [the modules that hpcurve's module loads (default: those loaded now)])])
AS_CASE([$with_modules], [""|yes], [with_modules=$LOADEDMODULES], [no], [with_modules=])
BUILD_MODULES=
for name in `echo "$with_modules" | tr ':,' '  '`; do
    AS_CASE([$name], [hpcurve|hpcurve/*], [], [BUILD_MODULES="${BUILD_MODULES:+$BUILD_MODULES }$name"])
done
AC_SUBST([BUILD_MODULES])
AC_CONFIG_FILES([modulefiles/hpcurve])
])
