/* Whatever is accepted must be made of numbers. */
#include "daemon/calibration_file.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct affine map = {0};
    calibration_file_read(fuzz_file(data, size), &map, &(struct problem){0});
    require(isfinite(map.xx + map.xy + map.yx + map.yy + map.offset.x + map.offset.y));
    return 0;
}
