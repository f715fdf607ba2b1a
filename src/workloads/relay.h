/* A broadcast that runs while the ranks compute. All zeros is a relay that has ended.
 *
 * A device computes by itself, so its rank simply broadcasts when the data is due. CPU ranks pass
 * it down a shallow tree, and must poll between pieces of their work. MPI_Ibcast would not do: it
 * cuts long messages into small parts, each of which waits for a poll. */
#pragma once

#include "base/team.h"
#include "workloads/buffers.h"

enum { RELAY_FAN_OUT = 4 };

struct relay {
    const struct team *team;
    int root;
    struct mirror data;
    bool is_arriving;
    int sends_under_way;
    MPI_Request arrival, sends[RELAY_FAN_OUT];
};

/* Ranks start their relays in the same order, and await each before they start the next. The bytes
 * are a multiple of RELAY_UNIT. */
void relay_start(struct relay *relay, const struct team *team, int root, struct mirror data);

/* Moves the relay on, and is true while it needs more polls. */
bool relay_poll(struct relay *relay);

/* After this, work in the mirror's queue may read the data. */
void relay_await(struct relay *relay);

/* After this, it may overwrite the data. */
void relay_end(struct relay *relay);

enum { RELAY_UNIT = 64 };
