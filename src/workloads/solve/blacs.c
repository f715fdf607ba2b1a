#include "workloads/solve/blacs.h"

int Csys2blacs_handle(MPI_Comm comm);
void Cfree_blacs_system_handle(int handle);
void Cblacs_gridinit(int *context, const char *order, int rows, int columns);
void Cblacs_gridexit(int context);

bool blacs_can_index(const struct layout *layout)
{
    return (double)layout->stride * (double)layout->local_columns <= INT32_MAX;
}

struct blacs_matrix blacs_open(const struct team *team, const struct layout *layout)
{
    const int dense_type = 1;
    const int handle = Csys2blacs_handle(team->comm);
    const int block = (int)layout->rows.block;
    int context = handle;
    Cblacs_gridinit(&context, "Row", layout->rows.parts, layout->columns.parts);
    return (struct blacs_matrix){
        handle,
        context,
        {dense_type, context, (int)layout->order, (int)(layout->order + layout->right_sides), block,
         block, 0, 0, (int)layout->stride},
    };
}

void blacs_close(const struct blacs_matrix *matrix)
{
    Cblacs_gridexit(matrix->context);
    Cfree_blacs_system_handle(matrix->system_handle);
}
