/* A user's system of equations, read from files. */
#pragma once

#include "workloads/solve/system.h"

struct system_survey {
    int64_t order, right_sides;
    uint64_t hash; /* of the numbers, however the files spell or order them */
};

/* Reads both files through, so that a fault in them is found before any work starts. Without a file
 * of right-hand sides, there is one, of all ones. */
bool system_file_survey(const char *matrix_path, const char *right_side_path,
                        struct system_survey *survey, struct error *error);

/* Fills this rank's part of [A | B]. */
void system_file_read(const struct local_system *system, const char *matrix_path,
                      const char *right_side_path, struct error *error);
