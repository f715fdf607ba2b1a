/* Opens users' HDF5 files and their datasets, and says what is wrong where that fails. */
#pragma once

#include <hdf5.h>

#include "formats/data_file.h"

/* Turns off the library's locks, which fail on cluster file systems, and its own messages. */
void hdf5_file_prepare_library(void);

bool hdf5_file_has_signature(const char *path);

/* Both give a negative identifier with an error. */
hid_t hdf5_file_open(const char *path, struct error *error);
/* Where no dataset is named, it names the only one. Closing the dataset closes the file. */
hid_t hdf5_file_open_dataset(struct data_file *file, struct error *error);
