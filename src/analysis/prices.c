#include "analysis/prices.h"

#include <math.h>
#include <strings.h>

#include "analysis/survey.h"
#include "base/option_values.h"

static const char gpu_resource[] = "gres/gpu";

/* Reads "NAME=PRICE", and returns what follows it. A name may hold '=' and ',' too, so it runs to
 * the first '=' whose value is a number that ends the item. */
static const char *read_named_price(const char *text, const char *suffixes, named_price_list *list)
{
    for (const char *sign = strchr(text, '='); sign; sign = strchr(sign + 1, '=')) {
        char *rest = NULL;
        const double price = strtod(sign + 1, &rest);
        const bool is_price = rest != sign + 1 && isfinite(price) && price >= 0;
        rest += strspn(rest, suffixes);
        if (is_price && (*rest == '\0' || *rest == ',')) {
            APPEND(*list,
                   (struct named_price){text_format("%.*s", (int)(sign - text), text), price});
            return rest + strspn(rest, ", ");
        }
    }
    return NULL;
}

static bool read_named_prices(const char *text, const char *suffixes, named_price_list *list)
{
    do
        text = read_named_price(text, suffixes, list);
    while (text && *text);
    return text != NULL;
}

static bool option_node_hour(const struct option_spec *spec, const char *text, void *field,
                             struct error *error)
{
    return read_named_prices(text, " ", field) ||
           FAIL(error, ERROR_USAGE, "'%s' is not LABEL=PRICE, such as c5.4xlarge=0.68", text);
}

/* Takes the line of slurm.conf or `scontrol show partition`, or its value alone. */
static bool option_billing(const struct option_spec *spec, const char *text, void *field,
                           struct error *error)
{
    static const char keyword[] = "TRESBillingWeights=";
    named_price_list *weights = field;
    const char *line = strcasestr(text, keyword);
    const char *value = line ? line + strlen(keyword) : text;
    bool is_read = read_named_prices(value + strspn(value, " \""), "KMGTPkmgtp \"", weights);
    FOR_EACH (weight, *weights) {
        weight->name[strcspn(weight->name, " ")] = '\0';
        is_read &= *weight->name && !strpbrk(weight->name, "=,");
    }
    return is_read ||
           FAIL(error, ERROR_USAGE, "'%s' is not a list such as CPU=1,GRES/gpu=31.8", text);
}

const struct option_spec price_options[] = {
    {"core-hour", "PRICE", "the price of one core for an hour",
     OPTION_FIELD(option_real, struct prices, core_hour)},
    {"gpu-hour", "PRICE", "the price of one GPU for an hour, without the cores that feed it",
     OPTION_FIELD(option_real, struct prices, gpu_hour)},
    {"node-hour", "LABEL=PRICE",
     "the hourly price of a whole node, for the rows of that label; give one for each label",
     OPTION_FIELD(option_node_hour, struct prices, node_hours)},
    {"billing", "WEIGHTS", "Slurm's TRESBillingWeights, such as 'CPU=1,GRES/gpu=31.8'",
     OPTION_FIELD(option_billing, struct prices, billing)},
    {"currency", "SIGN", "what stands before an amount (default: $)",
     OPTION_FIELD(option_text, struct prices, currency)},
    {0},
};

struct prices prices_none(void)
{
    return (struct prices){.core_hour = NAN, .gpu_hour = NAN, .currency = "$"};
}

static void free_named_prices(named_price_list list)
{
    FOR_EACH (price, list)
        free(price->name);
    free(list.items);
}

void prices_free(struct prices *prices)
{
    free_named_prices(prices->node_hours);
    free_named_prices(prices->billing);
}

bool prices_are_given(const struct prices *prices)
{
    return !isnan(prices->core_hour) || prices->node_hours.count || prices->billing.count;
}

/* How many of the resource the row holds; NaN for one that result sets do not record. Slurm bills
 * a typed GPU, such as gres/gpu:a100, under both its names. */
static double amount_held(const char *resource, const struct row *row)
{
    const size_t length = strlen(gpu_resource);
    if (strcasecmp(resource, "cpu") == 0)
        return (double)row->cores;
    if (strcasecmp(resource, "node") == 0)
        return (double)row->nodes;
    if (strcasecmp(resource, gpu_resource) == 0)
        return (double)row->gpus;
    if (strncasecmp(resource, gpu_resource, length) != 0 || resource[length] != ':')
        return NAN;
    char device[128];
    TEXT_SET(device, "%s", row->device);
    for (char *space = strchr(device, ' '); space; space = strchr(space, ' '))
        *space = '_';
    return strcasestr(device, resource + length + 1) ? (double)row->gpus : 0;
}

static double hourly_bill(named_price_list weights, const struct row *row)
{
    double bill = 0;
    FOR_EACH (weight, weights)
        bill += fmax(weight->hourly * amount_held(weight->name, row), 0);
    return bill;
}

double prices_hourly(const struct prices *prices, const struct row *row)
{
    if (prices->billing.count)
        return hourly_bill(prices->billing, row);
    FOR_EACH (price, prices->node_hours)
        if (text_equal(price->name, row->label))
            return price->hourly * (double)row->nodes;
    return prices->core_hour * (double)row->cores +
           (row->gpus ? prices->gpu_hour * (double)row->gpus : 0);
}

double prices_cost(const struct prices *prices, const struct row *row)
{
    if (!row_is_timed(row))
        return NAN;
    return prices_hourly(prices, row) * row_seconds(row, TIME_END_TO_END).median / 3600;
}

struct short_text prices_amount(const struct prices *prices, double amount)
{
    struct short_text result = {""};
    const bool is_billed = prices->billing.count > 0;
    if (!isnan(amount))
        TEXT_SET(result.text, amount > 0 && amount < 0.1 ? "%.12s%#.2g%s" : "%.12s%.2f%s",
                 is_billed ? "" : prices->currency, amount, is_billed ? " units" : "");
    return result;
}

const char *prices_unused_weight(const struct prices *prices)
{
    const struct row row = row_blank();
    FOR_EACH (weight, prices->billing)
        if (weight->hourly > 0 && isnan(amount_held(weight->name, &row)))
            return weight->name;
    return NULL;
}

static bool has_label(const source_list *sources, const char *label)
{
    FOR_EACH (source, *sources)
        FOR_EACH (row, source->set.rows)
            if (text_equal(row->label, label))
                return true;
    return false;
}

static void check_gpu_price(const struct prices *prices, const struct row *row, struct error *error)
{
    if (row->gpus == 0)
        return;
    if (!isnan(prices->core_hour) && isnan(prices_hourly(prices, row)))
        FAIL(error, ERROR_USAGE, "there are GPU rows, so --core-hour needs --gpu-hour beside it");
    struct row without_gpus = *row;
    without_gpus.gpus = 0;
    bool has_typed_weight = false;
    FOR_EACH (weight, prices->billing)
        has_typed_weight |= strchr(weight->name, ':') && amount_held(weight->name, row) == 0;
    if (has_typed_weight && prices_hourly(prices, row) == prices_hourly(prices, &without_gpus))
        FAIL(error, ERROR_USAGE,
             "--billing: no GPU type is a part of the name '%s'; add GRES/gpu=W", row->device);
}

bool prices_check(const struct prices *prices, const source_list *sources, struct error *error)
{
    if (!isnan(prices->gpu_hour) && isnan(prices->core_hour))
        FAIL(error, ERROR_USAGE, "--gpu-hour needs --core-hour, the price of the other side");
    if (prices->billing.count && (!isnan(prices->core_hour) || prices->node_hours.count))
        FAIL(error, ERROR_USAGE, "--billing is not in money; give it without the other prices");
    FOR_EACH (price, prices->node_hours)
        if (!has_label(sources, price->name))
            FAIL(error, ERROR_USAGE,
                 "--node-hour: no row has the label '%s'; 'report --format csv' shows the labels",
                 price->name);
    FOR_EACH (source, *sources)
        FOR_EACH (row, source->set.rows)
            check_gpu_price(prices, row, error);
    return !failed(error);
}
