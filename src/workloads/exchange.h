/* Moves data that lies on devices between the ranks of a team, in the order of a queue. */
#pragma once

#include "base/team.h"
#include "workloads/buffers.h"

/* Replaces the device's doubles by their sums over the team. The host's side is scratch space. */
void exchange_sum(const struct team *team, struct mirror doubles);
