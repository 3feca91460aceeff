#pragma once

#include <GLES3/gl31.h>
#include <stddef.h>

/*
 * Puts a new storage buffer in the place of `*buffer`, which may be 0, and binds it. Passes that are still
 * queued keep the old one. Refilling it instead is a fault: NVIDIA's driver lets them see the new contents.
 */
void gpu_buffer_replace(GLuint *buffer, int binding, const void *data, size_t size, GLenum usage);
