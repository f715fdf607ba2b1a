/* The key below the page's table, which explains its columns and its prices. */
#include "report/sections/page/headlines.h"
#include "report/wording/naming.h"

static void append_size_axis(struct phrase *words, headline_list headlines, const char *axis)
{
    text_list workloads = {0};
    FOR_EACH (headline, headlines)
        if (text_equal(name_size_axis(headline->pair.cpu->row), axis))
            text_list_include(&workloads, headline->pair.cpu->row->workload);
    char *list = text_join(&workloads, " and ");
    TEXT_APPEND(words->text, ", ", "%s for %s", axis, list);
    free(list);
    text_list_free(&workloads);
}

static struct phrase name_size_axes(headline_list headlines)
{
    text_list named = {0};
    struct phrase words = {""};
    FOR_EACH (headline, headlines)
        if (!row_is_users_program(headline->pair.cpu->row))
            text_list_include(&named, name_size_axis(headline->pair.cpu->row));
    FOR_EACH (axis, named)
        append_size_axis(&words, headlines, *axis);
    text_list_free(&named);
    return words;
}

static void write_key_to_ports(const struct findings *findings, headline_list headlines,
                               struct document *document)
{
    static const char copies[] = "each call copies its data to the GPU and back,";
    const bool has_plain_port = headlines_have_plain_port(headlines);
    if (has_plain_port)
        document_add(document, BLOCK_ITEM, "plain port: %s from ordinary memory.", copies);
    document_add(document, BLOCK_ITEM, "pinned: %s from page-locked memory (cudaMallocHost)%s.",
                 has_plain_port ? "the same" : copies,
                 has_plain_port ? ", which copies faster" : "");
    document_add(document, BLOCK_ITEM,
                 "data stays: the data is on the GPU already, and nothing is copied.");
    document_add(document, BLOCK_ITEM,
                 "break-even: the size from which the GPU is faster. It%s for %s.",
                 prices_are_given(findings->prices) ? " and the cost are" : " is",
                 has_plain_port ? "a plain port" : "pinned memory");
    document_add(document, BLOCK_ITEM, "size: the largest that both sides ran: %s.",
                 name_size_axes(headlines).text);
}

static void write_key_to_cores(const struct prices *prices, headline_list headlines,
                               struct document *document)
{
    FOR_EACH (headline, headlines)
        if (prices_are_given(prices) &&
            !prices_bills_whole_nodes(prices, headline->pair.gpu->row)) {
            document_add(document, BLOCK_ITEM,
                         "A GPU job pays for its cores too: %lld for each GPU (--cores-per-gpu), "
                         "or more if it ran with more.",
                         (long long)prices->cores_per_gpu);
            return;
        }
}

static void write_recorded_weights(partition_list partitions, struct document *document)
{
    text_list queues = {0};
    FOR_EACH (partition, partitions) {
        struct phrase queue;
        TEXT_SET(queue.text, "%s in the queue %s", partition->weights, partition->name);
        text_list_include(&queues, queue.text);
    }
    char *list = text_join(&queues, "; ");
    if (*list)
        document_add(document, BLOCK_ITEM, "The prices are Slurm's billing weights: %s.", list);
    free(list);
    text_list_free(&queues);
}

void headlines_write_key(const struct findings *findings, headline_list headlines,
                         struct document *document)
{
    bool has_workloads = false;
    bool has_timer = false;
    bool has_sizes = false;
    FOR_EACH (headline, headlines) {
        const struct row *row = headline->pair.gpu->row;
        has_workloads |= !row_is_users_program(row);
        has_timer |= row_has_own_timer(row);
        has_sizes |= headline->break_even.smallest < headline->break_even.largest;
    }
    if (has_workloads)
        write_key_to_ports(findings, headlines, document);
    else if (has_sizes)
        document_add(document, BLOCK_ITEM, "break-even: the size from which the GPU is faster.");
    if (has_timer)
        document_add(document, BLOCK_ITEM,
                     "The times are by the program's own timer. The whole run, and any cost, are "
                     "by the wall clock.");
    write_key_to_cores(findings->prices, headlines, document);
    write_recorded_weights(findings->prices->partitions, document);
}
