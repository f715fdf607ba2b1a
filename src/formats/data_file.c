#include "formats/data_file.h"

#include <errno.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/safe_file.h"
#include "base/text.h"
#include "formats/hdf5_file.h"

static const struct {
    const char *extension;
    enum data_format format;
} extensions[] = {
    {".csv", FORMAT_CSV},          {".h5", FORMAT_HDF5},           {".hdf5", FORMAT_HDF5},
    {".cf32", FORMAT_CF32},        {".mtx", FORMAT_MATRIX_MARKET}, {".egb", FORMAT_ENCOG_RECORDS},
    {".eg", FORMAT_ENCOG_NETWORK},
};

bool data_format_by_extension(const char *path, enum data_format *format)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(extensions); i++)
        if (strcasecmp(extension, extensions[i].extension) == 0) {
            *format = extensions[i].format;
            return true;
        }
    return false;
}

/* Either part may hold colons, so the path is the longest part that exists. */
static void split_name(struct data_file *file, const char *name)
{
    *file = (struct data_file){0};
    TEXT_SET(file->path, "%s", name);
    for (char *colon = NULL; access(file->path, F_OK) != 0 && (colon = strrchr(file->path, ':'));)
        *colon = '\0';
    if (access(file->path, F_OK) != 0)
        TEXT_SET(file->path, "%s", name);
    else if (name[strlen(file->path)] == ':')
        TEXT_SET(file->dataset, "%s", name + strlen(file->path) + 1);
}

bool data_file_is_at(const char *name, const char *path)
{
    struct data_file file;
    split_name(&file, name);
    return safe_file_is_same(file.path, path);
}

static bool read_start(struct data_file *file, char *start, size_t bytes, struct error *error)
{
    struct stat status = {0};
    if (stat(file->path, &status) == 0 && !S_ISREG(status.st_mode))
        return FAIL(error, ERROR_USAGE, "%s: it is %s; name a file", file->path,
                    S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device");
    FILE *stream = fopen(file->path, "re");
    if (!stream)
        return FAIL(error, ERROR_USAGE, "%s: %s", file->path, strerror(errno));
    file->bytes = status.st_size;
    const bool is_empty = fread(start, 1, bytes, stream) == 0;
    fclose(stream);
    return !is_empty || FAIL(error, ERROR_USAGE, "%s: it is empty; copy it again", file->path);
}

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool data_file_identify(struct data_file *file, const char *name, struct error *error)
{
    char start[256] = "";
    split_name(file, name);
    if (!read_start(file, start, sizeof start - 1, error))
        return false;
    if (hdf5_file_has_signature(file->path))
        file->format = FORMAT_HDF5;
    else if (begins(start, "MATLAB "))
        return FAIL(error, ERROR_USAGE, "%s: this MATLAB file is not HDF5; save it with -v7.3",
                    file->path);
    else if (begins(start, "ENCOG-"))
        file->format = FORMAT_ENCOG_RECORDS;
    else if (begins(start, "encog,"))
        file->format = FORMAT_ENCOG_NETWORK;
    else if (strcasestr(start, "%MatrixMarket"))
        file->format = FORMAT_MATRIX_MARKET;
    else
        data_format_by_extension(file->path, &file->format);
    if (*file->dataset && file->format != FORMAT_HDF5)
        return FAIL(error, ERROR_USAGE, "%s: only HDF5 files have datasets; drop ':%s'", file->path,
                    file->dataset);
    return true;
}
