/* Replaces a file whole or not at all: a reader, or a crash, sees the old contents or the new. */
#pragma once

#include <stdio.h>

#include "base/error.h"

struct safe_file {
    FILE *stream; /* write here */
    char *path, *temporary_path;
};

bool safe_file_open(struct safe_file *file, const char *path, struct error *error);

/* Syncs and renames, unless a write went wrong or `error` holds an error. Always closes. */
bool safe_file_commit(struct safe_file *file, struct error *error);

/* Finds out whether `path` could be written, and leaves it as it is. */
bool safe_file_probe(const char *path, struct error *error);

/* Removes the temporary files of writers of `path` that were killed: those left alone so long. */
void safe_file_tidy(const char *path, double idle_seconds);

/* Whether two paths lead to one file, which need not exist yet. */
bool safe_file_is_same(const char *path, const char *other_path);
