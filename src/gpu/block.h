#pragma once

#include <GLES3/gl31.h>
#include <stddef.h>

/* A uniform buffer. A zeroed one is ready to use. */
struct gpu_block {
    GLuint name;
};

/* Only for one that is first written long after its owner is made. */
void gpu_block_reserve(struct gpu_block *block);

void gpu_block_finish(struct gpu_block *block);

/* Replaces all of it, so the driver need not wait for passes that still read the old contents, and binds it.
 */
void gpu_block_write(struct gpu_block *block, int binding, const void *data, size_t size);
void gpu_block_bind(const struct gpu_block *block, int binding);
