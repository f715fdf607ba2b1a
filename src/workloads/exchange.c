#include "workloads/exchange.h"

void exchange_sum(const struct team *team, struct mirror doubles)
{
    if (team->size == 1)
        return;
    mirror_download(doubles);
    doubles.queue->backend->finish(doubles.queue);
    team_sum(team, doubles.host, doubles.bytes / (int64_t)sizeof(double));
    mirror_upload(doubles);
}
