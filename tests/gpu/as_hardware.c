/* Linked in with --wrap, so that llvmpipe compiles the shaders as for a real GPU, and falls behind as one
 * does. */
#include <GLES3/gl31.h>

#include "gpu/context.h"

__typeof__(gpu_is_software) __wrap_gpu_is_software;
__typeof__(glClientWaitSync) __wrap_glClientWaitSync, __real_glClientWaitSync;

bool __wrap_gpu_is_software(void)
{
    return false;
}

GLenum __wrap_glClientWaitSync(GLsync sync, GLbitfield flags, GLuint64 timeout)
{
    /* Long stalls and prompt answers in turn, since each can undo what the other leaves. */
    static unsigned calls;
    return calls++ % 31 < 28 ? GL_TIMEOUT_EXPIRED : __real_glClientWaitSync(sync, flags, timeout);
}
