#pragma once

#include "store/image.h"
#include "store/staged_file.h"

/* Logs why it fails. The caller commits or discards the file. */
bool png_file_write(struct staged_file *file, const struct image *image);
