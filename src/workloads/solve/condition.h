/* Estimates how near to singular a matrix is, from its LU factors. */
#pragma once

#include "workloads/solve/system.h"

/* The infinity norm of A's inverse, where `factors` holds L and U. Times A's, it is the condition.
 */
double condition_estimate_inverse_norm(const struct local_system *factors);
