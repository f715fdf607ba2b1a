#include "workloads/fft/flow.h"

#include "workloads/fft/sizing.h"

static int64_t input_slot_bytes(const struct flow *flow)
{
    return round_up(fft_input_bytes(&flow->piece, flow->piece.count), FFT_ALIGNMENT);
}

static int64_t output_slot_bytes(const struct flow *flow)
{
    return round_up(fft_output_bytes(&flow->piece, flow->piece.count), FFT_ALIGNMENT);
}

struct flow flow_create(const struct trial *trial, const struct fft_batch *batch)
{
    struct flow flow = {.piece = *batch, .rows = batch->count};
    flow.piece.count = fft_count_piece_rows(trial);
    const int64_t pieces = divide_up(flow.rows, flow.piece.count);
    const int64_t lanes = clamp(pieces, 1, FLOW_LANES);
    TEXT_APPEND(trial->queue->detail, " ", "pieces=%lld", (long long)pieces);
    flow.inputs = buffers_on_device(trial->buffers, lanes * input_slot_bytes(&flow));
    flow.outputs = buffers_on_device(trial->buffers, lanes * output_slot_bytes(&flow));
    flow.lanes = lanes_open(trial, lanes, &flow.piece, flow.inputs, flow.outputs);
    return flow;
}

void flow_destroy(struct flow *flow)
{
    lanes_close(&flow->lanes);
}

/* The device writes the host's poison too. The host's own writes would stay in its caches, and
 * slow the copies that are timed next. */
void flow_poison(const struct flow *flow, void *output)
{
    struct queue *queue = flow->lanes.items[0].queue;
    const struct memory_operations *memory = queue->backend->memory;
    const int64_t lanes = (int64_t)flow->lanes.count;
    const int64_t poisoned = lanes * output_slot_bytes(flow);
    memory->fill(queue, flow->inputs, POISON_BYTE, lanes * input_slot_bytes(flow));
    memory->fill(queue, flow->outputs, POISON_BYTE, poisoned);

    const int64_t bytes = output ? fft_output_bytes(&flow->piece, flow->rows) : 0;
    for (int64_t done = 0; done < bytes; done += poisoned)
        memory->download(queue, (char *)output + done, flow->outputs,
                         smaller(poisoned, bytes - done));
}

/* A short last piece is transformed with the rows that lie behind it, which nobody fetches. */
void flow_run(const struct flow *flow, const void *input, void *output, const void *filter)
{
    const struct fft_batch *piece = &flow->piece;
    for (int64_t done = 0; done < flow->rows; done += piece->count) {
        const int64_t slot = done / piece->count % (int64_t)flow->lanes.count;
        const int64_t rows = smaller(piece->count, flow->rows - done);
        const struct lane *lane = &flow->lanes.items[slot];
        const struct memory_operations *memory = lane->queue->backend->memory;
        void *from = flow->inputs + slot * input_slot_bytes(flow);
        void *to = flow->outputs + slot * output_slot_bytes(flow);

        memory->upload(lane->queue, from, (const char *)input + fft_input_bytes(piece, done),
                       fft_input_bytes(piece, rows));
        lane_transform(lane, from, to, filter);
        memory->download(lane->queue, (char *)output + fft_output_bytes(piece, done), to,
                         fft_output_bytes(piece, rows));
    }
}
