/* Linked in by --enable-sanitizers, so that our leaks are reported and not Open MPI's or PoCL's. */
#include <dlfcn.h>
#include <mpi.h>
#include <sanitizer/lsan_interface.h>

int MPI_Init_thread(int *argc, char ***argv, int required, int *provided)
{
    __lsan_disable();
    const int status = PMPI_Init_thread(argc, argv, required, provided);
    __lsan_enable();
    return status;
}

int MPI_Finalize(void)
{
    __lsan_disable();
    const int status = PMPI_Finalize();
    __lsan_enable();
    return status;
}

/* A key is made once, and serves until the end. */
int MPI_Comm_create_keyval(MPI_Comm_copy_attr_function *copy, MPI_Comm_delete_attr_function *delete,
                           int *key, void *context)
{
    __lsan_disable();
    const int status = PMPI_Comm_create_keyval(copy, delete, key, context);
    __lsan_enable();
    return status;
}

/* Open MPI's components must stay loaded, to be known by name in the report. */
int dlclose(void *handle)
{
    return 0;
}

const char *__lsan_default_suppressions(void)
{
    return "leak:libpmix\nleak:libevent\nleak:libopen-pal\nleak:libopen-rte\nleak:/mca_\n"
           "leak:libpocl\nleak:libLLVM\nleak:libclang-cpp\n";
}

/* Status 1 would pass for a failed trial, and a request that is too large is for us to refuse. */
const char *__asan_default_options(void)
{
    return "exitcode=86:allocator_may_return_null=1:print_suppressions=0";
}

const char *__ubsan_default_options(void)
{
    return "exitcode=86:print_stacktrace=1";
}
