/* Linked in with --wrap, so that llvmpipe compiles the shaders as a board would. */
#include "gpu/context.h"

__typeof__(gpu_is_software) __wrap_gpu_is_software;

bool __wrap_gpu_is_software(void)
{
    return false;
}
