/* The commands. Each takes its own name as argv[0], and returns the program's exit status. */
#pragma once

#include "base/error.h"

typedef enum exit_status command_function(int argc, char **argv);
