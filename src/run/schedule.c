#include "run/schedule.h"

#include <math.h>

#include "run/presets.h"

struct curve_state {
    int64_t size;   /* the last one measured */
    double seconds; /* for three runs and a check of that size */
    bool has_ended;
};

struct schedule schedule_start(const struct plan *plan, const struct run_settings *settings)
{
    return (struct schedule){
        .plan = plan,
        .settings = settings,
        .curves = memory_allocate(plan->curves.count, sizeof(struct curve_state)),
    };
}

void schedule_free(struct schedule *schedule)
{
    free(schedule->curves);
}

static const struct sweep *sweep_of(const struct schedule *schedule, struct planned_trial trial)
{
    return schedule->plan->curves.items[trial.curve].sweep;
}

/* Takes the rate to stay as it was, which errs on the safe side: rates rise with size. */
static double predict_seconds(const struct schedule *schedule, struct planned_trial trial)
{
    const struct curve_state *state = &schedule->curves[trial.curve];
    const struct sweep *sweep = sweep_of(schedule, trial);
    if (state->size == 0)
        return 0;
    return state->seconds * sweep->workload->count_work(sweep, trial.size).amount /
           sweep->workload->count_work(sweep, state->size).amount;
}

static bool is_wanted(struct schedule *schedule, struct planned_trial trial)
{
    const struct sweep *sweep = sweep_of(schedule, trial);
    if (schedule->settings->once && trial.size == schedule->last_answered.size &&
        sweep == sweep_of(schedule, schedule->last_answered))
        return false;
    if (!sweep->is_ladder)
        return true;
    const double limit = preset_times(schedule->settings->request.preset).rung_seconds;
    struct curve_state *state = &schedule->curves[trial.curve];
    state->has_ended |= predict_seconds(schedule, trial) > limit;
    return !state->has_ended;
}

bool schedule_next(struct schedule *schedule, struct planned_trial *trial)
{
    while (schedule->next < schedule->plan->trials.count) {
        *trial = schedule->plan->trials.items[schedule->next++];
        if (is_wanted(schedule, *trial))
            return true;
    }
    return false;
}

void schedule_note(struct schedule *schedule, struct planned_trial trial, const struct row *row)
{
    struct curve_state *state = &schedule->curves[trial.curve];
    if (row->status != ROW_SKIPPED)
        schedule->last_answered = trial;
    if (row->status != ROW_OK) {
        state->has_ended = true;
        return;
    }
    const double seconds = 3 * row->seconds_end_to_end + row->check_seconds;
    state->seconds = state->size == trial.size ? fmax(state->seconds, seconds) : seconds;
    state->size = trial.size;
}
