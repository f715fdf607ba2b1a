/* Refuses options of `hpcurve run` that pass a limit, or do not go together. */
#pragma once

#include "run/settings.h"

void settings_check(const struct run_settings *settings, struct error *error);
