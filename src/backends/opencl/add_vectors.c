/* Launches the self-test's kernel. */
#include "backends/opencl/launch.h"

extern const char text_of_add_vectors[];

void opencl_add_vectors(struct queue *queue, float *sum, const float *left, const float *right,
                        int64_t count)
{
    opencl_launch(queue, &(struct launch){
                             "add_vectors",
                             {text_of_add_vectors},
                             .pieces = count,
                             .arguments = {ARRAY_ARGUMENT(sum), ARRAY_ARGUMENT(left),
                                           ARRAY_ARGUMENT(right), VALUE_ARGUMENT(count)},
                         });
}
