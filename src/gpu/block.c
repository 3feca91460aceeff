#include "gpu/block.h"

void gpu_block_reserve(struct gpu_block *block)
{
    if (!block->name)
        glGenBuffers(1, &block->name);
}

void gpu_block_finish(struct gpu_block *block)
{
    glDeleteBuffers(1, &block->name);
    block->name = 0;
}

void gpu_block_write(struct gpu_block *block, int binding, const void *data, size_t size)
{
    gpu_block_reserve(block);
    gpu_block_bind(block, binding);
    glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, data, GL_STREAM_DRAW);
}

void gpu_block_bind(const struct gpu_block *block, int binding)
{
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, block->name);
}
