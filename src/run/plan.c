#include "run/plan.h"

typedef LIST_OF(const struct variant *) variant_list;

struct planner {
    struct plan *plan;
    const struct run_settings *settings;
    text_list offered; /* the names of all the variants that could have been chosen */
    struct error *error;
};

struct trial curve_trial(const struct curve *curve, int64_t size, const struct team *team)
{
    return (struct trial){
        .sweep = curve->sweep,
        .size = size,
        .backend = curve->side->backend,
        .variant = curve->variant,
        .tuning = curve->tuning,
        .team = team,
        .cache_bytes = curve->side->device.cache_bytes,
        .share = range_share(size, team->rank, larger(team->size, 1)),
    };
}

static variant_list list_variants(const struct workload *workload, const struct backend *backend)
{
    variant_list variants = {0};
    for (const struct variant *variant = backend->variants; variant->name; variant++)
        if (workload->contracts & 1U << variant->contract)
            APPEND(variants, variant);
    if (backend->is_host && workload->cpu_adapter)
        APPEND(variants, workload->cpu_adapter);
    return variants;
}

const struct variant *plan_find_variant(const struct run_settings *settings,
                                        const struct backend *backend, const char *name)
{
    const struct variant *found = NULL;
    FOR_EACH (sweep, settings->sweeps) {
        const variant_list variants = list_variants(sweep->workload, backend);
        FOR_EACH (variant, variants)
            if (text_equal((*variant)->name, name))
                found = *variant;
        free(variants.items);
    }
    return found;
}

/* A library that uses one rank of many would be an unfair face for its side, if it has another. */
static bool is_default(const struct variant *variant, const variant_list *peers, int workers)
{
    FOR_EACH (peer, *peers)
        if (variant->is_solo && workers > 1 && (*peer)->origin == variant->origin &&
            !(*peer)->is_solo)
            return false;
    return variant->origin == VARIANT_LIBRARY || variant->origin == VARIANT_OWN;
}

static bool is_chosen(const struct run_settings *settings, const struct variant *variant,
                      const variant_list *peers, int workers)
{
    if (settings->variants.count == 0)
        return is_default(variant, peers, workers);
    return text_list_has(&settings->variants, "all") ||
           text_list_has(&settings->variants, variant->name);
}

/* The footprint is asked for here only to find the usage errors that depend on the job's size. */
static void add_tunings(struct planner *planner, struct curve curve)
{
    const struct workload *workload = curve.sweep->workload;
    const struct team team = {.size = curve.ranks};
    for (;; curve.tuning++) {
        const struct trial trial = curve_trial(&curve, curve.sweep->sizes.items[0], &team);
        curve.tuning_text[0] = '\0';
        if (workload->name_tuning ? !workload->name_tuning(&trial, curve.tuning_text)
                                  : curve.tuning > 0)
            return;
        struct error objection = {0};
        workload->footprint(&trial, &objection);
        if (objection.kind == ERROR_USAGE)
            FAIL(planner->error, ERROR_USAGE, "%s", objection.message);
        APPEND(planner->plan->curves, curve);
    }
}

static void add_threads(struct planner *planner, struct curve curve)
{
    int64_t own_threads = curve.side->threads;
    const count_list asked = planner->settings->threads;
    const count_list all_threads =
        !curve.side->is_gpu && asked.count > 0 ? asked : (count_list){&own_threads, 1};
    FOR_EACH (threads, all_threads) {
        curve.threads = (int)*threads;
        add_tunings(planner, curve);
    }
}

static int count_teammates(const struct run_settings *settings, const struct side *side)
{
    if (settings->each == EACH_GPU)
        return 1;
    return settings->each == EACH_NODE && side->node_workers ? side->node_workers : side->workers;
}

static void add_variant(struct planner *planner, struct curve curve, const variant_list *peers)
{
    const struct run_settings *settings = planner->settings;
    int64_t all = count_teammates(settings, curve.side);
    const bool is_swept = curve.side->is_gpu && settings->gpus.count > 0;
    const count_list teams = is_swept ? settings->gpus : (count_list){&all, 1};
    FOR_EACH (workers, teams) {
        if (!is_chosen(settings, curve.variant, peers, (int)*workers))
            continue;
        curve.ranks = curve.variant->is_solo ? 1 : (int)*workers;
        add_threads(planner, curve);
        if (curve.variant->is_solo)
            return;
    }
}

static void add_side(struct planner *planner, const struct sweep *sweep, struct side *side)
{
    if (planner->settings->each == EACH_GPU && !side->is_gpu)
        return;
    const variant_list variants = list_variants(sweep->workload, side->backend);
    FOR_EACH (variant, variants) {
        text_list_include(&planner->offered, (*variant)->name);
        add_variant(planner, (struct curve){sweep, side, .variant = *variant}, &variants);
    }
    free(variants.items);
}

/* The likely fastest first: a GPU before the CPU, and the project's kernels before a library's. */
static int compare_preference(const void *left, const void *right)
{
    const struct curve *curves[] = {left, right};
    int ranks[2];
    for (int i = 0; i < 2; i++) {
        const struct variant *variant = curves[i]->variant;
        ranks[i] = 8 * !curves[i]->side->is_gpu + 4 * (variant->origin == VARIANT_BASELINE) +
                   2 * (variant->origin == VARIANT_LIBRARY) + !variant->is_solo;
    }
    return ranks[0] != ranks[1] ? ranks[0] - ranks[1] : curves[1]->threads - curves[0]->threads;
}

static void add_sweep(struct planner *planner, const struct sweep *sweep, struct side *sides,
                      size_t side_count)
{
    struct plan *plan = planner->plan;
    const size_t first = plan->curves.count;
    for (size_t i = 0; i < side_count; i++)
        add_side(planner, sweep, &sides[i]);
    if (planner->settings->once && plan->curves.count > first)
        qsort(plan->curves.items + first, plan->curves.count - first, sizeof(struct curve),
              compare_preference);
    FOR_EACH (size, sweep->sizes)
        for (size_t curve = first; curve < plan->curves.count; curve++)
            APPEND(plan->trials, (struct planned_trial){(int64_t)curve, *size});
}

static void check_variant_names(const struct planner *planner)
{
    char *offered = text_join(&planner->offered, ", ");
    FOR_EACH (name, planner->settings->variants)
        if (!text_equal(*name, "all") && !text_list_has(&planner->offered, *name))
            FAIL(planner->error, ERROR_USAGE,
                 "--variant: these workloads have no '%s' on this job's back ends; they have: %s",
                 *name, offered);
    free(offered);
}

static bool check_gpus(const struct run_settings *settings, const struct side *sides,
                       size_t side_count, struct error *error)
{
    const count_list *asked = &settings->gpus;
    const int64_t most = asked->count > 0 ? asked->items[asked->count - 1] : 0;
    bool has_gpus = false;
    for (const struct side *side = sides; side < sides + side_count; side++) {
        has_gpus |= side->is_gpu;
        if (side->is_gpu && most > side->workers)
            FAIL(error, ERROR_USAGE,
                 "--gpus %lld: this job has %s with a GPU; ask for more GPUs, and a rank for each",
                 (long long)most, text_count(side->workers, "rank").text);
    }
    if (!has_gpus && (most > 0 || settings->each == EACH_GPU))
        FAIL(error, ERROR_FAILURE, "%s needs a GPU, and this job has none",
             most > 0 ? "--gpus" : "--each gpu");
    return !failed(error);
}

bool plan_make(struct plan *plan, const struct run_settings *settings, struct side *sides,
               size_t side_count, struct error *error)
{
    *plan = (struct plan){0};
    if (!check_gpus(settings, sides, side_count, error))
        return false;
    struct planner planner = {plan, settings, .error = error};
    FOR_EACH (sweep, settings->sweeps)
        add_sweep(&planner, sweep, sides, side_count);
    check_variant_names(&planner);
    text_list_free(&planner.offered);
    return !failed(error);
}

void plan_free(struct plan *plan)
{
    free(plan->curves.items);
    free(plan->trials.items);
}
