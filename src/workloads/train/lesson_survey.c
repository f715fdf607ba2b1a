/* The one reading of a whole table: it finds faults and gaps, the classes, and the scales. */
#include <math.h>

#include "base/random.h"
#include "workloads/train/lesson.h"

enum { MOST_CLASSES = 1000, FEW_CLASSES = 50, LONGEST_CLASS_NAME = 1000 };

/* Sums of differences from the first number, which lose no digits to a large mean. */
struct moments {
    double first, sum, squares;
};

struct survey {
    struct lesson *lesson;
    struct record_reader reader;
    struct gaps gaps;
    double *numbers, *values;
    struct moments *moments;
};

static void add_class(const struct record_reader *reader, struct feature *feature, const char *name)
{
    text_list *classes = &feature->classes;
    bool is_found = false;
    const size_t index = coding_find_class(classes, name, &is_found);
    if (is_found)
        return;
    if (classes->count == MOST_CLASSES || strlen(name) > LONGEST_CLASS_NAME) {
        coding_fail(reader, feature,
                    "the limit is %d classes, with names of %d bytes; leave the column out with "
                    "--ignore",
                    MOST_CLASSES, LONGEST_CLASS_NAME);
        return;
    }
    APPEND(*classes, NULL);
    memmove(classes->items + index + 1, classes->items + index,
            (classes->count - 1 - index) * sizeof(char *));
    classes->items[index] = text_format("%s", name);
}

static uint64_t study_class(struct survey *survey, struct feature *feature)
{
    struct short_text room;
    const char *name = record_reader_text(&survey->reader, feature->position, &room);
    if (!survey->lesson->network.weights)
        add_class(&survey->reader, feature, name);
    uint64_t hash = 0;
    for (; *name; name++)
        hash = hash * UINT64_C(0x100000001b3) + (unsigned char)*name;
    return hash;
}

static uint64_t study_number(struct moments *moments, double number, bool is_first)
{
    if (is_first)
        moments->first = number;
    moments->sum += number - moments->first;
    moments->squares += (number - moments->first) * (number - moments->first);
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void study_record(struct survey *survey)
{
    struct lesson *lesson = survey->lesson;
    const struct network *network = &lesson->network;
    const int64_t record = lesson->facts.records++;
    const uint64_t key = random_key(record, 0);
    if (record % LANDMARK_SPACING == 0)
        APPEND(lesson->landmarks, survey->reader.record);
    for (size_t i = 0; i < network->features.count; i++) {
        struct feature *feature = &network->features.items[i];
        const uint64_t bits = feature->has_classes ? study_class(survey, feature)
                                                   : study_number(&survey->moments[i],
                                                                  survey->numbers[i], record == 0);
        lesson->facts.table_hash += random_bits(key * (2 * i + 1), bits);
    }
    if (network->weights)
        coding_encode(network, &survey->reader, survey->numbers, false, survey->values);
}

static void name_column(const struct lesson *lesson, const struct feature *feature,
                        struct error *error)
{
    const struct array *table = &lesson->facts.table;
    error_add_context(error, "%s: column %lld%s%.60s%s", table->file.path,
                      (long long)feature->position + 1 + table->csv.layout.has_row_labels,
                      *feature->name ? " (" : "", feature->name, *feature->name ? ")" : "");
}

/* A column that never changes keeps a scale of 1. */
static void finish_feature(const struct lesson *lesson, struct feature *feature,
                           struct moments moments, struct error *error)
{
    const double records = (double)lesson->facts.records;
    const double mean = moments.sum / records;
    const double deviation = sqrt(fmax(moments.squares / records - mean * mean, 0));
    const size_t classes = feature->classes.count;
    feature->offset = moments.first + mean;
    feature->scale = isnormal(deviation) ? deviation : 1;
    if (!isfinite(moments.squares))
        FAIL(error, ERROR_USAGE, "its numbers are too large to square; scale them down");
    if (classes > FEW_CLASSES && (double)classes > records / 2)
        FAIL(
            error, ERROR_USAGE,
            "it has %zu different texts, such as '%.40s', in %.0f records, too many to be classes; "
            "make them plain numbers, or leave the column out with --ignore",
            classes, feature->classes.items[0], records);
    name_column(lesson, feature, error);
}

static void read_records(struct survey *survey)
{
    const struct network *network = &survey->lesson->network;
    while (record_reader_next(&survey->reader))
        if (coding_parse(network, &survey->reader, survey->numbers) == IS_COMPLETE)
            study_record(survey);
        else
            gaps_add(&survey->gaps, network, &survey->reader, survey->numbers);
}

bool lesson_survey(struct lesson *lesson, enum missing_policy policy, struct error *error)
{
    struct network *network = &lesson->network;
    struct lesson_facts *facts = &lesson->facts;
    struct survey survey = {
        .lesson = lesson,
        .numbers = memory_allocate(network->features.count, sizeof(double)),
        .values = network_allocate_values(&network->shape),
        .moments = memory_allocate(network->features.count, sizeof(struct moments)),
    };
    facts->records = 0;
    record_reader_open_new(&survey.reader, &facts->table, error);
    read_records(&survey);
    record_reader_close(&survey.reader);

    facts->dropped = survey.gaps.records;
    if (facts->records == 0 && facts->dropped > 0)
        FAIL(error, ERROR_USAGE,
             "%s: values are missing in every one of the %s; fill them in, or leave such columns "
             "out with --ignore",
             survey.gaps.first_place, text_count(facts->dropped, "record").text);
    if (facts->records == 0)
        FAIL(error, ERROR_USAGE, "%s:1: it holds no records; export it again",
             facts->table.file.path);
    gaps_judge(&survey.gaps, facts->records + facts->dropped, policy, error);
    for (size_t i = 0; !network->weights && !failed(error) && i < network->features.count; i++)
        finish_feature(lesson, &network->features.items[i], survey.moments[i], error);
    free(survey.numbers);
    free(survey.values);
    free(survey.moments);
    return !failed(error);
}
