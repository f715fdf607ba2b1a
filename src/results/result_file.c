#include "results/result_file.h"

#include <errno.h>
#include <unistd.h>

#include "base/safe_file.h"
#include "results/hdf5_table.h"

static const char version_name[] = "format_version";

static void prepare_library(void)
{
    /* Locks fail on NFS, Lustre and DVS, and a file that is replaced by rename needs none. */
    setenv("HDF5_USE_FILE_LOCKING", "FALSE", true);
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
}

static bool write_version(hid_t file)
{
    const hid_t space = H5Screate(H5S_SCALAR);
    const hid_t attribute =
        H5Acreate2(file, version_name, H5T_STD_I32LE, space, H5P_DEFAULT, H5P_DEFAULT);
    const bool is_written = H5Awrite(attribute, H5T_NATIVE_INT, &(int){RESULT_FORMAT_VERSION}) >= 0;
    H5Aclose(attribute);
    H5Sclose(space);
    return is_written;
}

static bool write_contents(hid_t file, const struct result_set *set)
{
    return write_version(file) &&
           hdf5_table_write(file, &row_table, set->rows.items, set->rows.count) &&
           hdf5_table_write(file, &sample_table, set->samples.items, set->samples.count) &&
           hdf5_table_write(file, &history_table, set->history.items, set->history.count) &&
           hdf5_table_write(file, &rank_table, set->ranks.items, set->ranks.count) &&
           hdf5_table_write(file, &audit_table, set->audit.items, set->audit.count) &&
           hdf5_table_write(file, &provenance_table, set->provenance.items, set->provenance.count);
}

/* HDF5 builds the file in memory: it cannot recover from a full disk, where plain writes can. */
static bool write_image(const struct result_set *set, struct safe_file *destination)
{
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_core(access, 1 << 18, false);
    const hid_t file = H5Fcreate(destination->temporary_path, H5F_ACC_TRUNC, H5P_DEFAULT, access);
    H5Pclose(access);

    const bool is_built = write_contents(file, set) && H5Fflush(file, H5F_SCOPE_LOCAL) >= 0;
    const ssize_t bytes = is_built ? H5Fget_file_image(file, NULL, 0) : -1;
    if (bytes > 0) {
        void *image = memory_allocate(1, bytes);
        H5Fget_file_image(file, image, bytes);
        fwrite(image, 1, bytes, destination->stream);
        free(image);
    }
    H5Fclose(file);
    return bytes > 0;
}

bool result_file_write(const char *path, const struct result_set *set, struct error *error)
{
    prepare_library();
    struct safe_file file;
    if (!safe_file_open(&file, path, error))
        return false;
    if (!write_image(set, &file))
        FAIL(error, ERROR_FAILURE, "cannot write %s: HDF5 could not build the file", path);
    return safe_file_commit(&file, error);
}

static bool check_version(hid_t file, struct error *error)
{
    int version = 0;
    const hid_t attribute = H5Aopen(file, version_name, H5P_DEFAULT);
    const hid_t space = H5Aget_space(attribute);
    if (H5Sget_simple_extent_npoints(space) == 1)
        H5Aread(attribute, H5T_NATIVE_INT, &version);
    H5Sclose(space);
    H5Aclose(attribute);
    if (version < 1)
        return FAIL(error, ERROR_USAGE, "not a result set; name a file that 'hpcurve run' wrote");
    if (version > RESULT_FORMAT_VERSION)
        return FAIL(error, ERROR_USAGE,
                    "its format is version %d, and this hpcurve reads up to %d; use a newer one",
                    version, RESULT_FORMAT_VERSION);
    return true;
}

static void check_samples(const struct result_set *set, struct error *error)
{
    int64_t previous = 0;
    for (size_t i = 0; i < set->samples.count && !failed(error); i++) {
        const int64_t row = set->samples.items[i].row;
        if (row < previous || row >= (int64_t)set->rows.count)
            FAIL(error, ERROR_USAGE, "the table /samples is damaged: it does not follow /results");
        previous = row;
    }
}

/* A file may lack this table. */
static void read_history(hid_t file, struct result_set *set, struct error *error)
{
    if (H5Lexists(file, history_table.name, H5P_DEFAULT) > 0)
        set->history.items =
            hdf5_table_read(file, &history_table, &set->history.count, &set->storage, error);
    FOR_EACH (point, set->history)
        if (point->row < 0 || point->row >= (int64_t)set->rows.count)
            FAIL(error, ERROR_USAGE, "the table /history is damaged: it does not follow /results");
}

static void read_contents(hid_t file, struct result_set *set, struct error *error)
{
    text_list *storage = &set->storage;
    set->rows.items = hdf5_table_read(file, &row_table, &set->rows.count, storage, error);
    set->samples.items = hdf5_table_read(file, &sample_table, &set->samples.count, storage, error);
    set->ranks.items = hdf5_table_read(file, &rank_table, &set->ranks.count, storage, error);
    set->provenance.items =
        hdf5_table_read(file, &provenance_table, &set->provenance.count, storage, error);
    set->audit.items = hdf5_table_read(file, &audit_table, &set->audit.count, storage, error);
    check_samples(set, error);
    read_history(file, set, error);
}

static hid_t open_to_read(const char *path, struct error *error)
{
    if (access(path, R_OK) != 0) {
        FAIL(error, ERROR_USAGE, "%s", strerror(errno));
        return H5I_INVALID_HID;
    }
    const hid_t file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
    if (file < 0)
        FAIL(error, ERROR_USAGE, "%s",
             H5Fis_hdf5(path) > 0 ? "the file is cut short or damaged; copy it again"
                                  : "not an HDF5 file; name a file that 'hpcurve run' wrote");
    return file;
}

bool result_file_read(const char *path, struct result_set *set, struct error *error)
{
    prepare_library();
    const hid_t file = open_to_read(path, error);
    if (file >= 0 && check_version(file, error))
        read_contents(file, set, error);
    H5Fclose(file);
    if (failed(error))
        result_set_free(set);
    error_add_context(error, "%s", path);
    return !failed(error);
}
