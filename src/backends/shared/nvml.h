/* The sensors of NVIDIA's GPUs, for any back end that reaches them. Other GPUs' read as unknown. */
#pragma once

#include "backends/backend.h"
#include "base/text.h"

enum { UUID_BYTES = 16 };

extern const struct sensor_operations nvml_sensors;

struct short_text nvml_driver_version(void); /* such as "580.65.06"; "" without NVML */

/* Sets the UUID of a device that has its name, in the form by which the sensors know it. */
void nvml_word_uuid(const unsigned char bytes[UUID_BYTES], struct device_facts *facts);
