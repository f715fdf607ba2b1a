/* Checks the jobs, hands them to the scheduler, and sees them through. */
#pragma once

#include "submit/settings.h"

/* Returns the status for the program, which is the jobs' own if they were waited for. */
enum exit_status submission_run(const struct submit_settings *settings);
