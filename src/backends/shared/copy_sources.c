/* The variants of CONTRACT_COPY, which are the same for every device. */
#include "backends/contracts/ceilings.h"

const struct copy_source pinned_source = {.is_pinned = true};
const struct copy_source pageable_source = {.is_pinned = false};
