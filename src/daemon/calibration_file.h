#pragma once

#include "input/device/device_info.h"
#include "store/folder.h"
#include "util/problem.h"
#include "util/vec2.h"

/* Each model of device has a file in the state folder, which holds the two rows of its map. */
struct path calibration_file_path(const struct device_info *device);

/* A missing file is no failure. It and a refused one leave the map alone. */
bool calibration_file_read(const char *path, struct affine *map, struct problem *problem);

/* Logs why it fails. */
bool calibration_file_write(const char *path, const struct affine *map);
