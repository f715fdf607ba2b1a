#include "workloads/relay.h"

#include "workloads/exchange.h"

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): a request outlives the function that starts it

enum { RELAY_TAG = 1 };

static bool is_on_host(const struct relay *relay)
{
    return relay->data.queue->backend->is_host;
}

/* Places count from the root, so the rank after it, which has the next panel, is served first. */
static int own_place(const struct relay *relay)
{
    return (relay->team->rank - relay->root + relay->team->size) % relay->team->size;
}

static int rank_at(const struct relay *relay, int place)
{
    return (relay->root + place) % relay->team->size;
}

/* Counting in units lets a message pass 2 GiB. */
static void post(const struct relay *relay, bool sends, int place, MPI_Request *request)
{
    MPI_Datatype unit = MPI_DATATYPE_NULL;
    MPI_Type_contiguous(RELAY_UNIT, MPI_BYTE, &unit);
    MPI_Type_commit(&unit);
    const int count = (int)(relay->data.bytes / RELAY_UNIT);
    const int rank = rank_at(relay, place);
    if (sends)
        MPI_Isend(relay->data.host, count, unit, rank, RELAY_TAG, relay->team->comm, request);
    else
        MPI_Irecv(relay->data.host, count, unit, rank, RELAY_TAG, relay->team->comm, request);
    MPI_Type_free(&unit);
}

static void pass_on(struct relay *relay)
{
    const int first = RELAY_FAN_OUT * own_place(relay) + 1;
    relay->is_arriving = false;
    for (int place = first; place < first + RELAY_FAN_OUT && place < relay->team->size; place++)
        post(relay, true, place, &relay->sends[relay->sends_under_way++]);
}

void relay_start(struct relay *relay, const struct team *team, int root, struct mirror data)
{
    *relay = (struct relay){team, root, data, .is_arriving = true};
    if (!is_on_host(relay))
        return;
    if (team->rank == root)
        pass_on(relay);
    else
        post(relay, false, (own_place(relay) - 1) / RELAY_FAN_OUT, &relay->arrival);
}

bool relay_poll(struct relay *relay)
{
    if (!relay->team || !is_on_host(relay))
        return false;
    int is_done = 0;
    if (relay->is_arriving)
        MPI_Test(&relay->arrival, &is_done, MPI_STATUS_IGNORE);
    if (is_done)
        pass_on(relay);
    MPI_Testall(relay->sends_under_way, relay->sends, &is_done, MPI_STATUSES_IGNORE);
    if (is_done)
        relay->sends_under_way = 0;
    return relay->is_arriving || relay->sends_under_way > 0;
}

void relay_await(struct relay *relay)
{
    if (!relay->is_arriving)
        return;
    if (is_on_host(relay)) {
        MPI_Wait(&relay->arrival, MPI_STATUS_IGNORE);
        pass_on(relay);
    } else {
        exchange_broadcast(relay->team, relay->root, relay->data);
        relay->is_arriving = false;
    }
}

void relay_end(struct relay *relay)
{
    MPI_Waitall(relay->sends_under_way, relay->sends, MPI_STATUSES_IGNORE);
    *relay = (struct relay){0};
}

// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)
