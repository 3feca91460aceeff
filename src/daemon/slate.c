#include "daemon/slate.h"

#include <stdlib.h>
#include <string.h>

#include "gpu/canvas.h"
#include "util/alloc.h"

#define LONG_SIDE_LIMIT_PX 1920

void slate_init(struct slate *slate, const struct output *output)
{
    int shrinking = divide_up((int)fmaxf(output->width_px, output->height_px), LONG_SIDE_LIMIT_PX);
    *slate =
        (struct slate){.width_px = output->width_px / shrinking, .height_px = output->height_px / shrinking};
    slate->rgba = alloc_zeroed((size_t)slate->width_px * slate->height_px, 4);
}

void slate_finish(struct slate *slate)
{
    free(slate->rgba);
    *slate = (struct slate){0};
}

void slate_fill(struct slate *slate, struct pigment pigment)
{
    const uint8_t texel[] = {pigment.red, pigment.green, pigment.blue, UINT8_MAX};
    for (int i = 0; i < slate->width_px * slate->height_px; i++)
        memcpy(slate->rgba + 4 * i, texel, sizeof texel);
}

static float shorter_side_px(const struct slate *slate)
{
    return fminf(slate->width_px, slate->height_px);
}

static struct vec2 to_px(const struct slate *slate, struct vec2 place)
{
    return (struct vec2){place.x * slate->width_px, place.y * slate->height_px};
}

struct vec2 slate_step(const struct slate *slate, struct vec2 from, float angle, float length)
{
    struct vec2 step_px = vec2_scale(vec2_heading(angle), length * shorter_side_px(slate));
    return vec2_add(from, (struct vec2){step_px.x / slate->width_px, step_px.y / slate->height_px});
}

static void tint(uint8_t *texel, struct pigment pigment, float cover)
{
    texel[0] = (uint8_t)lroundf(mixf(texel[0], pigment.red, cover));
    texel[1] = (uint8_t)lroundf(mixf(texel[1], pigment.green, cover));
    texel[2] = (uint8_t)lroundf(mixf(texel[2], pigment.blue, cover));
}

void slate_line(struct slate *slate, struct vec2 from, struct vec2 to, float width, struct pigment pigment)
{
    struct vec2 a = to_px(slate, from);
    struct vec2 b = to_px(slate, to);
    float reach_px = width * shorter_side_px(slate) / 2 + 0.5F;
    int left = (int)clampf(fminf(a.x, b.x) - reach_px, 0, slate->width_px);
    int right = (int)clampf(fmaxf(a.x, b.x) + reach_px + 1, 0, slate->width_px);
    int top = (int)clampf(fminf(a.y, b.y) - reach_px, 0, slate->height_px);
    int bottom = (int)clampf(fmaxf(a.y, b.y) + reach_px + 1, 0, slate->height_px);
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            float distance_px = vec2_distance_to_line((struct vec2){x + 0.5F, y + 0.5F}, a, b);
            tint(slate->rgba + 4 * (y * slate->width_px + x), pigment, clampf(reach_px - distance_px, 0, 1));
        }
    }
}

/* A window has its bottom row first, so the copy turns the picture over. */
void slate_present(const struct slate *slate, const struct output *output)
{
    struct gpu_canvas canvas;
    if (!gpu_canvas_init(&canvas, slate->width_px, slate->height_px))
        return;
    gpu_texture_write(&canvas.texture, slate->rgba);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, output->framebuffer);
    glBlitFramebuffer(0, 0, slate->width_px, slate->height_px, 0, output->height_px, output->width_px, 0,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
    gpu_canvas_finish(&canvas);
}
