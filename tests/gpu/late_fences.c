/* Linked in with --wrap, so that llvmpipe seems to fall behind as a real GPU does. */
#include <GLES3/gl31.h>

__typeof__(glClientWaitSync) __wrap_glClientWaitSync, __real_glClientWaitSync;

GLenum __wrap_glClientWaitSync(GLsync sync, GLbitfield flags, GLuint64 timeout)
{
    /* Long stalls and prompt answers in turn, since each can hide what the other leaves. */
    static unsigned calls;
    return timeout == 0 && calls++ % 31 < 28 ? GL_TIMEOUT_EXPIRED
                                             : __real_glClientWaitSync(sync, flags, timeout);
}
