/* The CUDA back end's FFTs at the limits of a card's memory. It takes all of that for a moment. */
#include "backends/contracts/fft_parts.h"
#include "cuda_kernels.h"
#include "machine/devices/backend_registry.h"
#include "unit.h"

static struct error error;
static struct queue *queue;
static const struct memory_operations *memory;

static void rows_that_are_2_gib_apart_are_copied(void **state)
{
    const int64_t pitch = (INT64_C(1) << 31) + 16;
    const char sent[2][16] = {"the first row", "the second row"};
    char received[2][16] = {0};
    char *block = memory->allocate(queue, pitch + 3 * (int64_t)sizeof sent);
    const struct strided wide = {block, pitch};
    const struct strided dense = {block + pitch + sizeof sent, sizeof *sent};
    const struct fft_part_kernels *parts = find_fft_kernels(queue, "cufft")->parts;
    memory->upload(queue, dense.start, sent, sizeof sent);
    parts->copy_rows(queue, wide, dense, 2, sizeof *sent);
    memory->fill(queue, dense.start, 0, sizeof sent);
    parts->copy_rows(queue, dense, wide, 2, sizeof *sent);
    memory->download(queue, received, dense.start, sizeof received);
    queue->backend->finish(queue);
    memory->release(queue, block);
    assert_string_equal(error.message, "");
    assert_memory_equal(received, sent, sizeof sent);
}

static enum error_kind plan_with(const char *variant, const struct fft_batch *batch, char *arrays)
{
    const struct fft_kernels *kernels = find_fft_kernels(queue, variant);
    kernels->destroy(
        kernels->create(queue, batch, arrays, arrays + fft_input_bytes(batch, batch->count)));
    const enum error_kind kind = error.kind;
    error = (struct error){0};
    return kind;
}

static void custom_runs_where_cufft_has_no_room_to_work(void **state)
{
    const struct fft_batch batch = {PRECISION_SINGLE, FFT_FORWARD, 1 << 20, 128,
                                    .planning_seconds = 1};
    const int64_t bytes = fft_input_bytes(&batch, batch.count);
    char *arrays = memory->allocate(queue, 2 * bytes);
    void *rest = memory->allocate(queue, memory->free_bytes(queue) - bytes / 2);
    assert_string_equal(error.message, "");
    assert_int_equal(plan_with("cufft", &batch, arrays), ERROR_UNFIT);
    assert_int_equal(plan_with("custom", &batch, arrays), ERROR_NONE);
    memory->release(queue, rest);
    memory->release(queue, arrays);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_that_are_2_gib_apart_are_copied),
        cmocka_unit_test(custom_runs_where_cufft_has_no_room_to_work),
    };
    const struct backend *backend = backend_load("cuda", &error);
    queue = backend ? backend->open(0, &error) : NULL;
    if (!queue || failed(&error))
        return error_report(&error);
    memory = backend->memory;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    backend->close(queue);
    return failures;
}
