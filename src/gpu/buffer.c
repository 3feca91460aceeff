#include "gpu/buffer.h"

void gpu_buffer_replace(GLuint *buffer, int binding, const void *data, size_t size, GLenum usage)
{
    glDeleteBuffers(1, buffer);
    glGenBuffers(1, buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, *buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, data, usage);
}
