/* Decides how a trial's data is laid out: in how many data sets, and in what pieces. All ranks go
 * by the largest share, so that they decide alike. */
#pragma once

#include "workloads/fft/fft.h"

/* One to upload, one to transform, one to download, and one to fill the gaps between those. */
enum { FLOW_LANES = 4 };

/* A tuning is a number of streams, which only a device has. */
bool fft_name_tuning(const struct trial *trial, char text[TUNING_SIZE]);
int64_t fft_count_streams(const struct trial *trial);

/* A multiple of the streams, and enough to outgrow the cache. */
int64_t fft_count_data_sets(const struct trial *trial);
bool fft_data_sets_fit(const struct trial *trial);

/* The rows of a piece on its way through the device. */
int64_t fft_count_piece_rows(const struct trial *trial);

/* Whether the host keeps the output where the input was. A user's large file is held only once,
 * and read again where the input is needed again. */
bool fft_overwrites_input(const struct trial *trial);

struct footprint fft_footprint(const struct trial *trial, struct error *error);
