/* Runs a plan from start to end. Rank 0 decides and records; all ranks take part in the trials. */
#pragma once

#include "run/settings.h"
#include "run/watchdog.h"

/* All ranks call this together, and get the same status. Rank 0 prints the messages and report. It
 * dismisses the watchdog of the start before the first trial. */
enum exit_status runner_run(const struct team *world, const struct run_settings *settings,
                            struct watchdog *early_watchdog);
