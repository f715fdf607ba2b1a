/* The order of the factorisation's steps. */
#include "workloads/solve/lookahead/lookahead.h"

/* Past the last column, the width is 0. */
static struct step step_at(const struct lookahead *lu, int64_t index, int64_t first)
{
    const struct layout *layout = lu->layout;
    const int64_t left = layout->order - first;
    const double share = (double)left * (double)left / layout->rows.parts / layout->columns.parts;
    const int64_t in_block = layout->columns.block - first % layout->columns.block;
    const int64_t wanted = lu->kernels->choose_width(layout->precision, share);
    return (struct step){index, first, smaller(smaller(wanted, in_block), left)};
}

static void mark(struct queue *queue, void *event)
{
    queue->backend->events->record(queue, event);
}

static void await(struct queue *queue, void *event)
{
    queue->backend->events->await(queue, event);
}

/* It waits for the look-ahead, although it does not need it: the next panel then finds the device
 * empty, and need not wait for running blocks of this update to end. */
static void update_rest(struct lookahead *lu, const struct panel *panel, int64_t first)
{
    const int64_t end = lu->layout->order + lu->layout->right_sides;
    await(lu->queue, lu->urgent_mark);
    update_right(lu, lu->queue, panel, (struct range){first, end - first});
    if (lu->keeps_factors)
        update_left(lu, panel);
    mark(lu->queue, lu->mark);
}

/* A CPU does things in the order of the calls, so the panel comes first. A device is first given
 * its update, to work on while its rank waits for other ranks. */
static void take_step(struct lookahead *lu, struct step step, struct step next)
{
    const struct panel panel = panel_of(lu, step);
    const bool is_host = lu->queue->backend->is_host;
    panel_await(lu, step);
    await(lu->urgent, lu->mark);
    update_right(lu, lu->urgent, &panel, (struct range){next.first, next.width});
    mark(lu->urgent, lu->urgent_mark);
    if (!is_host)
        update_rest(lu, &panel, next.first + next.width);
    if (next.width > 0)
        panel_produce(lu, next);
    if (is_host)
        update_rest(lu, &panel, next.first + next.width);
}

void lookahead_eliminate(struct lookahead *lu)
{
    struct step step = step_at(lu, 0, 0);
    mark(lu->queue, lu->mark);
    await(lu->urgent, lu->mark);
    panel_produce(lu, step);
    while (step.width > 0) {
        const struct step next = step_at(lu, step.index + 1, step.first + step.width);
        take_step(lu, step, next);
        step = next;
    }
    panels_end(lu);
}
