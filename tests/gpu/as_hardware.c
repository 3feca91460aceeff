/* Linked in with --wrap, so that llvmpipe runs the shaders as they are compiled for a real GPU. */
#include "gpu/context.h"

__typeof__(gpu_is_software) __wrap_gpu_is_software;

bool __wrap_gpu_is_software(void)
{
    return false;
}
