/* Loses blocks while a GL driver is at work, which LeakSanitizer must still report. */
#include <stdlib.h>

#include "gpu/context.h"
#include "util/alloc.h"

int main(void)
{
    struct gpu_context gpu;
    if (!gpu_context_init_headless(&gpu))
        return EXIT_FAILURE;
    for (int i = 0; i < 100; i++)
        alloc_zeroed(1, 1234);
    gpu_context_finish(&gpu);
    return EXIT_SUCCESS;
}
