#include "report/figures/comparison.h"

#include <math.h>

#include "report/figures/curve_styles.h"
#include "report/wording/audit_notes.h"
#include "report/wording/brief_names.h"
#include "report/wording/ratios.h"

/* The ports take the colours that the curves above them are the last to take. */
enum { MOST_HEADLINES_DRAWN = 4, FIRST_PORT_STYLE = 3 };

static const enum time_kind ports[] = {TIME_PAGEABLE, TIME_END_TO_END, TIME_IN_PLACE};

static candidate_list list_curves(const struct problem *problem, cpu_vs_gpu_list pairings)
{
    candidate_list curves = {0};
    FOR_EACH (machine, problem->machines) {
        bool is_in_verdict = false;
        FOR_EACH (pairing, pairings)
            is_in_verdict |= pairing->cpu == machine || pairing->gpu == machine;
        FOR_EACH (curve, machine->curves) {
            struct candidate candidate = {.subject = curve,
                                          .row = curve->row,
                                          .is_in_verdict = is_in_verdict && !curve->is_set_aside,
                                          .is_line = curve->points.count > 1};
            FOR_EACH (point, curve->points)
                candidate.peak_rate = fmax(candidate.peak_rate, point->row->rate);
            APPEND(curves, candidate);
        }
    }
    return curves;
}

static bool have_one_size(candidate_list curves)
{
    FOR_EACH (curve, curves)
        if (curve->is_line || curve->row->size != curves.items->row->size)
            return false;
    return true;
}

static void add_curve(struct panel *panel, const struct candidate *candidate, struct phrase title,
                      enum time_kind timing)
{
    const struct measured_curve *curve = candidate->subject;
    struct series *series =
        panel_add_series(panel, title, candidate->style, timing == TIME_IN_PLACE);
    FOR_EACH (point, curve->points)
        series_add_mark(series, (double)point->row->size, point_height(point, timing));
}

static void add_bars(struct panel *panel, const struct candidate *candidate, struct phrase name)
{
    for (size_t i = 0; i < COUNT_OF(ports); i++) {
        struct phrase title = name;
        TEXT_APPEND(title.text, ", ", "%s", name_timing(ports[i]));
        add_curve(panel, candidate, title, ports[i]);
    }
}

struct figure figure_of_curves(const struct findings *findings, const struct problem *problem)
{
    struct figure figure = start_figure(problem->row, name_size_axis(problem->row));
    const candidate_list curves =
        assign_styles(list_curves(problem, findings_pairings(findings, problem)), &figure);
    const bool are_bars = have_one_size(curves);
    FOR_EACH (curve, curves) {
        const struct phrase name = name_in_legend(curves, curve->row);
        const bool has_copies = row_has_two_timings(curve->row);
        if (has_copies && are_bars)
            add_bars(&figure.panels[0], curve, name);
        else
            add_curve(&figure.panels[0], curve, name, TIME_END_TO_END);
        if (has_copies && !are_bars)
            add_curve(&figure.panels[0], curve, (struct phrase){""}, TIME_IN_PLACE);
    }
    explain_curves(&figure, curves, !are_bars);
    free(curves.items);
    return figure;
}

/* To the first of two panels; and the cost, which is its inverse, to the second. */
static void add_speedup(struct panel *panels, const struct cpu_vs_gpu *pairing,
                        enum time_kind timing, struct phrase title, int style)
{
    const bool is_program = row_is_users_program(pairing->gpu->row);
    const bool is_dashed = timing == TIME_IN_PLACE && !is_program;
    const point_pair_list pairs = pairing->pairs[pairing->lead][timing];
    if (pairs.count == 0)
        return;
    struct series *speedups = panel_add_series(&panels[0], title, style, is_dashed);
    FOR_EACH (pair, pairs)
        series_add_mark(speedups, (double)pair->cpu->row->size, pair_speedup(*pair, timing));
    if (!pairing->has_prices || pairing->price_ratio == 0 || isinf(pairing->price_ratio))
        return;
    const enum time_kind billed = is_program ? TIME_END_TO_END : timing;
    struct series *costs = panel_add_series(&panels[1], (struct phrase){""}, style, is_dashed);
    FOR_EACH (pair, pairing->pairs[pairing->lead][billed])
        series_add_mark(
            costs, (double)pair->cpu->row->size,
            ratio_scaled(speedup_of(pair->cpu->seconds[billed], pair->gpu->seconds[billed]),
                         1 / pairing->price_ratio));
}

/* One GPU shows the three cases of a port; several show the one that each verdict rests on. */
static void add_speedups(struct panel *panels, headline_list headlines)
{
    panels[0] = (struct panel){.y_label = {"GPU speed-up"}, .level = 1};
    panels[1] = (struct panel){.y_label = {"GPU cost / CPU cost"}, .level = 1};
    const struct cpu_vs_gpu *first = headlines.items->pairing;
    const bool shows_ports = headlines.count == 1 && !row_is_users_program(first->gpu->row);
    for (int i = 0; shows_ports && i < (int)COUNT_OF(ports); i++) {
        struct phrase title;
        TEXT_SET(title.text, "%s", name_timing(ports[i]));
        add_speedup(panels, first, ports[i], title, FIRST_PORT_STYLE + i);
    }
    for (int i = 0; !shows_ports && i < (int)headlines.count && i < MOST_HEADLINES_DRAWN; i++) {
        const struct headline *headline = &headlines.items[i];
        struct phrase title =
            headlines.count > 1 ? name_device(headline->pair.gpu->row) : (struct phrase){""};
        if (!row_is_users_program(first->gpu->row))
            TEXT_APPEND(title.text, ", ", "%s", name_timing(headline->timing));
        add_speedup(panels, headline->pairing, headline->timing, title, FIGURE_STYLES - 1 - i);
    }
}

static void mark_break_even(struct figure *figure, struct break_even found)
{
    if (found.outcome == BREAK_EVEN_CROSSING)
        figure->band = (struct band){(double)found.low, (double)found.high, {"break-even"}};
}

struct figure figure_of_headline(const struct findings *findings, const struct headline *headline)
{
    const struct problem *problem = headline->pairing->problem;
    struct figure figure = start_figure(problem->row, name_size_axis(problem->row));
    figure.title = name_briefly(&findings->index, problem);
    struct headline only = *headline;
    add_speedups(figure.panels, (headline_list){&only, 1});
    mark_break_even(&figure, headline->break_even);
    return figure;
}

static void add_caption(struct figure *figure, const struct headline *headline)
{
    const struct break_even found = headline->break_even;
    struct phrase port = {""};
    const struct row *gpu = headline->pair.gpu->row;
    if (row_has_own_timer(gpu))
        TEXT_SET(port.text, " by the program's own timer");
    else if (!row_is_users_program(gpu))
        TEXT_SET(port.text, " (%s, %s)",
                 headline->pairing->lead == FILTER_LIBRARY ? "libraries" : "fastest variants",
                 name_timing(headline->timing));
    TEXT_APPEND(figure->subtitle.text, " ", "Against %s at %lld, the GPU is %s%s.",
                name_machine_briefly(headline->pair.cpu->row).text, (long long)found.largest,
                name_advantage(headline->speedups[headline->timing], "faster", "slower").text,
                port.text);
    if (found.outcome == BREAK_EVEN_CROSSING)
        TEXT_APPEND(figure->subtitle.text, " ", "The break-even lies between %lld and %lld.",
                    (long long)found.low, (long long)found.high);
}

static void add_audit(struct figure *figure, const struct cpu_vs_gpu *pairing)
{
    audit_note_list notes = {0};
    audit_notes_add_filter(&notes, pairing, pairing->lead);
    if (notes.count)
        TEXT_APPEND(figure->subtitle.text, " ", "Audit: %s.", audit_notes_name(notes).text);
    free(notes.items);
}

struct figure figure_of_problem(const struct findings *findings, const struct problem *problem)
{
    struct figure figure = figure_of_curves(findings, problem);
    const cpu_vs_gpu_list pairings = findings_pairings(findings, problem);
    headline_list fair = {0};
    FOR_EACH (headline, findings->headlines)
        if (headline->pairing->problem == problem && headline->advice != ADVICE_NONE)
            APPEND(fair, *headline);
    if (fair.items) {
        add_speedups(&figure.panels[1], fair);
        mark_break_even(&figure, fair.items->break_even);
        add_caption(&figure, fair.items);
    } else if (pairings.count) {
        TEXT_APPEND(figure.subtitle.text, " ",
                    "No speed-up is drawn, since a side was not at its best.");
    }
    if (pairings.count)
        add_audit(&figure, fair.items ? fair.items->pairing : pairings.items);
    free(fair.items);
    return figure;
}
