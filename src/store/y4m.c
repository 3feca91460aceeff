/*
 * Y4M can tag the range but not the matrix. ffmpeg converts untagged video by BT.601 at every size, so that
 * is what is written, in the limited range that every encoder expects.
 */
#include "store/y4m.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "util/alloc.h"
#include "util/log.h"
#include "util/maths.h"

static size_t luma_size(const struct y4m *video)
{
    return (size_t)video->width_px * video->height_px;
}

static size_t chroma_size(const struct y4m *video)
{
    return (size_t)divide_up(video->width_px, 2) * divide_up(video->height_px, 2);
}

void y4m_init(struct y4m *video, struct staged_file *file, int width_px, int height_px, int frames_per_s)
{
    *video = (struct y4m){
        .file = file, .width_px = width_px, .height_px = height_px, .frames_per_s = frames_per_s};
    video->planes = alloc_zeroed(luma_size(video) + 2 * chroma_size(video), 1);
    fprintf(file->stream, "YUV4MPEG2 W%d H%d F%d:1 Ip A1:1 C420jpeg XYSCSS=420JPEG XCOLORRANGE=LIMITED\n",
            width_px, height_px, frames_per_s);
}

void y4m_finish(struct y4m *video)
{
    free(video->planes);
    video->planes = NULL;
}

/* The weights here and below are in units of 2^-16. */
static void convert_luma(const uint8_t *restrict rgba, uint8_t *restrict luma, size_t count)
{
    for (size_t i = 0; i < count; i++, rgba += 4)
        luma[i] = (uint8_t)((16829 * rgba[0] + 33039 * rgba[1] + 6416 * rgba[2] + (33 << 15)) >> 16);
}

/* Each sample is the mean of four pixels. An odd last column counts twice. */
static void convert_chroma_row(const uint8_t *upper, const uint8_t *lower, int width_px,
                               uint8_t *restrict blue, uint8_t *restrict red)
{
    for (int x = 0; x < width_px; x += 2) {
        int left = 4 * x;
        int right = x + 1 < width_px ? left + 4 : left;
        int r = upper[left] + upper[right] + lower[left] + lower[right];
        int g = upper[left + 1] + upper[right + 1] + lower[left + 1] + lower[right + 1];
        int b = upper[left + 2] + upper[right + 2] + lower[left + 2] + lower[right + 2];
        *blue++ = (uint8_t)((-9714 * r - 19070 * g + 28784 * b + (257 << 17)) >> 18);
        *red++ = (uint8_t)((28784 * r - 24103 * g - 4681 * b + (257 << 17)) >> 18);
    }
}

static void convert_chroma(const struct y4m *video, const uint8_t *rgba, uint8_t *blue)
{
    size_t stride = (size_t)video->width_px * 4;
    for (int y = 0; y < video->height_px; y += 2) {
        const uint8_t *upper = rgba + y * stride;
        const uint8_t *lower = y + 1 < video->height_px ? upper + stride : upper;
        convert_chroma_row(upper, lower, video->width_px, blue, blue + chroma_size(video));
        blue += divide_up(video->width_px, 2);
    }
}

bool y4m_write_frame(struct y4m *video, const uint8_t *rgba)
{
    convert_luma(rgba, video->planes, luma_size(video));
    convert_chroma(video, rgba, video->planes + luma_size(video));
    FILE *stream = video->file->stream;
    size_t size = luma_size(video) + 2 * chroma_size(video);
    if (fputs("FRAME\n", stream) >= 0 && fwrite(video->planes, size, 1, stream) == 1)
        return true;
    log_error("cannot write %s: %s", video->file->name, strerror(errno));
    return false;
}
