#include "run/judge.h"

#include "base/clock.h"

struct judgement judge_answer(struct subject subject, char detail[DETAIL_SIZE])
{
    const struct trial *trial = subject.trial;
    const double start = clock_now();
    const struct check check = subject.steps->verify(subject.state);
    if (!trial_settle(trial))
        return judgement_blank();
    struct judgement judgement = {.tolerance = check.tolerance, .seconds = clock_now() - start};
    judgement.error = team_greatest(trial->team, check.error);
    judgement.is_wrong = team_greatest(trial->team, !(check.error <= check.tolerance)) > 0;
    judgement.is_blamed = judgement.is_wrong && check.blames_this_rank;
    if (detail && check.tally.name)
        text_append(detail, DETAIL_SIZE, " ", "%s=%.0f", check.tally.name,
                    team_total(trial->team, check.tally.value));
    if (judgement.is_wrong)
        FAIL(trial->queue->error, ERROR_FAILURE, "%s is %.3g, where %.3g is allowed", check.measure,
             judgement.error, check.tolerance);
    return judgement;
}
