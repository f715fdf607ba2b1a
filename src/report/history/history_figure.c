/* A history as a plot: the units that changed most, over the median of all. */
#include <math.h>

#include "base/date.h"
#include "report/history/history_report.h"
#include "report/wording/naming.h"
#include "results/order.h"

enum { BLACK = 3, MOST_UNITS = 4 };

static const double day_seconds = 86400;

static double x_of(const struct trends *trends, size_t run)
{
    const struct archived_run *runs = trends->archive->runs.items;
    return (runs[run].started - runs->started) / day_seconds;
}

static int by_run(const void *left, const void *right)
{
    return ORDER(((const struct level *)left)->run, ((const struct level *)right)->run);
}

static int by_run_and_value(const void *left, const void *right)
{
    return ORDER_BY(by_run(left, right), ORDER(((const struct level *)left)->value,
                                               ((const struct level *)right)->value));
}

static struct level over_past(const struct trend *trend, const struct level *level)
{
    return (struct level){level->run, .value = level->value - trend->changes.past_level};
}

static void add_level(const struct trends *trends, struct level level, struct series *series)
{
    const double y = exp(level.value);
    series_add_mark(series, x_of(trends, level.run), (struct quartiles){y, y, y});
}

static void add_median(const struct trends *trends, struct panel *panel)
{
    level_list levels = {0};
    FOR_EACH (trend, trends->all)
        FOR_EACH (level, trend->levels)
            APPEND(levels, over_past(trend, level));
    SORT(levels, by_run_and_value);
    struct series *series =
        panel_add_series(panel, (struct phrase){"the median of all units and curves"}, BLACK, true);
    FOR_EACH_RUN (run, levels, by_run)
        add_level(trends, run.items[run.count / 2], series);
    free(levels.items);
}

static double greatest_ratio(const struct trend *trend)
{
    double greatest = 1;
    FOR_EACH (event, trend->changes.events)
        greatest = fmax(greatest, fmax(event->ratio, 1 / event->ratio));
    return greatest;
}

static int by_worst_first(const void *left, const void *right)
{
    return ORDER_BY(ORDER(trend_is_worse(right), trend_is_worse(left)),
                    ORDER(greatest_ratio(right), greatest_ratio(left)));
}

/* Each with the curve in which it changed most. */
static void add_units(const struct trends *trends, struct panel *panel)
{
    trend_list changed = {0};
    FOR_EACH (trend, trends->all)
        if (greatest_ratio(trend) > 1)
            APPEND(changed, *trend);
    SORT(changed, by_worst_first);
    text_list drawn = {0};
    FOR_EACH (trend, changed) {
        const struct row *row = &trend->timeline->row;
        struct phrase title = name_timeline_unit(trend->timeline);
        if (drawn.count == MOST_UNITS || text_list_has(&drawn, title.text))
            continue;
        text_list_include(&drawn, title.text);
        TEXT_APPEND(title.text, ": ", "%s, %s", name_problem(row).text, name_method(row).text);
        struct series *series =
            panel_add_series(panel, title, FIGURE_STYLES - (int)drawn.count, false);
        FOR_EACH (level, trend->levels)
            add_level(trends, over_past(trend, level), series);
    }
    text_list_free(&drawn);
    free(changed.items);
}

struct figure history_figure(const struct trends *trends)
{
    struct figure figure = {
        .name = {"history"},
        .title = {"History"},
        .subtitle = {"The units that changed most, each in its worst curve."},
        .x_label = {"start of the run"},
        .panels = {{.y_label = {"time over its best past"}, .level = 1}},
        .is_exact = true,
    };
    for (size_t run = 0; run < trends->archive->runs.count; run++)
        APPEND(figure.ticks, (struct tick){x_of(trends, run),
                                           date_day(trends->archive->runs.items[run].started)});
    add_units(trends, figure.panels);
    add_median(trends, figure.panels);
    return figure;
}
