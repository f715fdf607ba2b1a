#include "workloads/ceilings/pairing.h"

#include "base/memory.h"

struct pairing pairing_find(const struct team *team)
{
    struct team node = team_split_by_node(team);
    const bool is_between_nodes = node.size < team->size;
    const bool is_candidate = node.rank < (is_between_nodes ? 1 : 2);
    team_free(&node);

    bool *candidates = team_gather_all(team, &is_candidate, sizeof is_candidate);
    struct pairing pairing = {NO_PARTNER, 0, is_between_nodes};
    for (int rank = 0, waiting = NO_PARTNER; rank < team->size; rank++) {
        if (!candidates[rank])
            continue;
        if (waiting == NO_PARTNER) {
            waiting = rank;
            continue;
        }
        if (team->rank == rank || team->rank == waiting)
            pairing.partner = team->rank == rank ? waiting : rank;
        pairing.pairs++;
        waiting = NO_PARTNER;
    }
    free(candidates);
    return pairing;
}
