/* The commands. Each takes its own name as argv[0], and returns the program's exit status. */
#pragma once

#include "base/error.h"

typedef enum exit_status command_function(int argc, char **argv);

command_function command_compare;
command_function command_devices;
command_function command_plot;
command_function command_predict;
command_function command_report;
command_function command_run;
command_function command_submit;
