/* Keeps the program's signal handlers from a driver: LLVM, which most compile with, sets its own.
 */
#pragma once

#include <signal.h>

#include "base/memory.h"

static const int kept_signals[] = {SIGTERM, SIGINT, SIGUSR1, SIGUSR2, SIGXFSZ};

struct handlers {
    struct sigaction actions[COUNT_OF(kept_signals)];
};

static inline void handlers_save(struct handlers *handlers)
{
    for (size_t i = 0; i < COUNT_OF(kept_signals); i++)
        sigaction(kept_signals[i], NULL, &handlers->actions[i]);
}

static inline void handlers_restore(const struct handlers *handlers)
{
    for (size_t i = 0; i < COUNT_OF(kept_signals); i++)
        sigaction(kept_signals[i], &handlers->actions[i], NULL);
}
