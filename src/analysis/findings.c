#include "analysis/findings.h"

struct findings findings_make(const source_list *sources, const struct prices *prices)
{
    struct findings findings = {.sources = sources, .prices = prices};
    findings.survey = survey_make(sources);
    findings.contests = memory_allocate(findings.survey.problems.count, sizeof(contest_list));
    for (size_t i = 0; i < findings.survey.problems.count; i++)
        findings.contests[i] =
            contests_find(&findings.survey.problems.items[i], &findings.are_contests_cut_short);
    findings.studies = studies_find(&findings.survey);
    findings.roofs = roofs_find(&findings.survey);
    findings.health = health_examine(&findings.survey);
    findings.ladders = ladders_find(&findings.survey);
    findings.races = races_find(&findings.survey);
    findings.rivalries = rivalries_find(&findings.survey);
    findings.feedings = feedings_find(&findings.survey);
    findings.splits = splits_find(&findings.survey);
    return findings;
}

void findings_free(struct findings *findings)
{
    for (size_t i = 0; i < findings->survey.problems.count; i++)
        contests_free(&findings->contests[i]);
    free(findings->contests);
    studies_free(&findings->studies);
    roofs_free(&findings->roofs);
    free(findings->health.suspects.items);
    free(findings->rivalries.items);
    ladders_free(&findings->ladders);
    races_free(&findings->races);
    feedings_free(&findings->feedings);
    splits_free(&findings->splits);
    survey_free(&findings->survey);
}

double findings_price_ratio(const struct findings *findings, const struct contest *contest)
{
    return prices_hourly(findings->prices, contest->cpu->row) /
           prices_hourly(findings->prices, contest->gpu->row);
}
