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

static void add_feeding(struct planner *planner, struct curve curve)
{
    const struct run_settings *settings = planner->settings;
    if (settings->host_loads)
        TEXT_APPEND(curve.tuning_text, " ", "host-load=%s", host_load_words[curve.host_load]);
    if (settings->gpu_waits)
        TEXT_APPEND(curve.tuning_text, " ", "gpu-wait=%s", gpu_wait_words[curve.gpu_wait]);
    APPEND(planner->plan->curves, curve);
}

/* With no choice made, the first is. */
static bool is_among(unsigned choices, unsigned choice)
{
    return choices ? choices >> choice & 1 : choice == 0;
}

static void add_feedings(struct planner *planner, struct curve curve)
{
    const struct run_settings *settings = planner->settings;
    if (curve.side->backend->is_host) {
        APPEND(planner->plan->curves, curve);
        return;
    }
    for (curve.gpu_wait = 0; curve.gpu_wait < GPU_WAIT_COUNT; curve.gpu_wait++)
        for (curve.host_load = 0; curve.host_load < HOST_LOAD_COUNT; curve.host_load++)
            if (is_among(settings->gpu_waits, curve.gpu_wait) &&
                is_among(settings->host_loads, curve.host_load))
                add_feeding(planner, curve);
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
        add_feedings(planner, curve);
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

/* The ladder's first rungs, unless the user has said what to run them on. */
static void add_one_core(struct planner *planner, struct curve curve, const variant_list *peers)
{
    const struct run_settings *settings = planner->settings;
    const struct side *side = curve.side;
    if (!curve.sweep->workload->starts_from_one_core || !side->backend->is_host ||
        settings->threads.count > 0 || settings->once || settings->each != EACH_NONE)
        return;
    const bool runs_on_all = is_chosen(settings, curve.variant, peers, side->workers);
    curve.ranks = curve.threads = 1;
    if (runs_on_all ? side->workers * side->threads > 1 : settings->variants.count == 0)
        add_tunings(planner, curve);
}

/* The functions that add a side give whether it has the workload at all. */
static bool add_side(struct planner *planner, const struct sweep *sweep, struct side *side)
{
    if (side->role.is_never_alone || (planner->settings->each == EACH_GPU && !side->is_gpu))
        return false;
    const variant_list variants = list_variants(sweep->workload, side->backend);
    FOR_EACH (variant, variants) {
        const struct curve curve = {sweep, side, .variant = *variant};
        text_list_include(&planner->offered, (*variant)->name);
        add_one_core(planner, curve, &variants);
        add_variant(planner, curve, &variants);
    }
    free(variants.items);
    return variants.count > 0;
}

/* Each half of a pair has one variant: its default, unless the user names only others of its. */
static const struct variant *choose_for_pair(struct planner *planner, const struct sweep *sweep,
                                             const struct side *side)
{
    const variant_list variants = list_variants(sweep->workload, side->backend);
    const struct variant *chosen = NULL;
    int best_merit = -1;
    FOR_EACH (variant, variants) {
        text_list_include(&planner->offered, (*variant)->name);
        const int merit = 2 * text_list_has(&planner->settings->variants, (*variant)->name) +
                          ((*variant)->origin == VARIANT_OWN);
        if (merit > best_merit) {
            chosen = *variant;
            best_merit = merit;
        }
    }
    free(variants.items);
    return chosen;
}

static bool add_pair(struct planner *planner, const struct sweep *sweep, struct side *cpu,
                     struct side *device)
{
    if (!device->role.joins_cpu || !cpu->backend->is_host || !sweep->workload->is_divisible)
        return false;
    struct curve curve = {sweep, cpu, choose_for_pair(planner, sweep, cpu), .ranks = cpu->workers};
    struct partner *partner = &curve.partner;
    *partner = (struct partner){device, .variant = choose_for_pair(planner, sweep, device)};
    if (!curve.variant || !partner->variant)
        return false;
    TEXT_SET(partner->backend_name, "%s+%s", cpu->name, device->name);
    TEXT_SET(partner->variant_name, "%s+%s", curve.variant->name, partner->variant->name);
    add_threads(planner, curve);
    return true;
}

static void add_curves(struct planner *planner, const struct sweep *sweep, struct side *sides,
                       size_t side_count)
{
    bool is_offered = false;
    for (size_t i = 0; i < side_count; i++)
        is_offered |= add_side(planner, sweep, &sides[i]);
    for (size_t i = 0; i < side_count; i++)
        for (size_t k = 0; k < side_count; k++)
            is_offered |= add_pair(planner, sweep, &sides[i], &sides[k]);
    if (!is_offered)
        text_list_include(&planner->plan->left_out, sweep->workload->name);
}

/* The likely fastest first: both at once, then a GPU, then the CPU; and the project's kernels
 * before a library's. */
static int compare_preference(const void *left, const void *right)
{
    static const int lateness[] = {[VARIANT_OWN] = 0,
                                   [VARIANT_LIBRARY] = 1,
                                   [VARIANT_ALTERNATIVE] = 2,
                                   [VARIANT_BASELINE] = 3};
    const struct curve *curves[] = {left, right};
    int ranks[2];
    for (int i = 0; i < 2; i++) {
        const struct variant *variant = curves[i]->variant;
        ranks[i] = 32 * !curves[i]->partner.side + 16 * !curves[i]->side->is_gpu +
                   2 * lateness[variant->origin] + !variant->is_solo;
    }
    return ranks[0] != ranks[1] ? ranks[0] - ranks[1] : curves[1]->threads - curves[0]->threads;
}

static void add_sweep(struct planner *planner, const struct sweep *sweep, struct side *sides,
                      size_t side_count)
{
    struct plan *plan = planner->plan;
    const size_t first = plan->curves.count;
    add_curves(planner, sweep, sides, side_count);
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
    text_list_free(&plan->left_out);
}
