#include "wells/faces.h"

#include <qrencode.h>

static const float paper_grey = 0.95F, ink_grey = 0.09F;

/* One point of a face that runs from -1 to 1, while it is painted in layers. */
struct point {
    struct vec2 at;
    float pixel;
    float grain; /* about -1 to 1 */
    float grey, cinnabar, turn, cover;
};

/* `outside` is how far the point is beyond the layer's shape. */
static float coverage(const struct point *point, float outside)
{
    return clampf(0.5F - (outside + 0.006F * point->grain) / (1.3F * point->pixel), 0, 1);
}

static void coat(struct point *point, float cover, float grey)
{
    point->cover = mixf(point->cover, 1, cover);
    if (point->cover > 0)
        point->grey = mixf(point->grey, grey, cover / point->cover);
}

static float beyond_disc(const struct point *point, float x, float y, float radius)
{
    return vec2_distance(point->at, (struct vec2){x, y}) - radius;
}

static float beyond_slab(const struct point *point, struct vec2 half, float corner)
{
    struct vec2 past = {fabsf(point->at.x) - half.x + corner, fabsf(point->at.y) - half.y + corner};
    return vec2_length((struct vec2){fmaxf(past.x, 0), fmaxf(past.y, 0)}) + fminf(fmaxf(past.x, past.y), 0) -
           corner;
}

static void draw_line(struct point *point, float outside, float half_width)
{
    coat(point, coverage(point, fabsf(outside) - half_width), ink_grey + 0.04F * point->grain);
}

/* A brush stroke that swells and thins along a wave. */
static void draw_wisp(struct point *point, float from_x, float to_x, float y)
{
    float along = (point->at.x - from_x) / (to_x - from_x);
    if (along > 0 && along < 1)
        draw_line(point, point->at.y - y - 0.09F * sinf(5.5F * point->at.x + 1),
                  0.075F * sinf(PI * powf(along, 0.6F)) - 0.01F);
}

/* Anything that lies on the sheet casts a little shadow, and so stands out from it. */
static void lay_slab(struct point *point, float outside, float grey)
{
    coat(point, 0.22F * (1 - smoothstepf(-0.04F, 0.11F, outside - 0.03F * (point->at.x + point->at.y))),
         0.2F);
    coat(point, coverage(point, outside), grey);
}

/* A river stone, no two alike, with cloudy veins and a hollow ground into it. */
static void paint_inkstone(struct point *point, float pool_grey)
{
    struct vec2 at = point->at;
    float angle = atan2f(at.y, at.x);
    float own = 7 * pool_grey;
    float lit = -0.5F * (at.x + at.y);
    float stone = beyond_slab(point, (struct vec2){0.8F, 0.85F}, 0.62F) + 0.03F * sinf(3 * angle + own) +
                  0.014F * sinf(5 * angle + 2 * own);
    float pool = beyond_disc(point, 0, 0.02F, 0.57F) + 0.018F * sinf(2 * angle + own);
    float veins = sinf(7 * at.x + 3 * sinf(5 * at.y + own)) * sinf(4 * at.y - own);
    float bevel = smoothstepf(-0.14F, 0, stone) - 1.6F * (1 - smoothstepf(0, 0.1F, pool));
    lay_slab(point, stone, 0.29F + 0.05F * point->grain + 0.04F * veins + 0.04F * lit + 0.16F * lit * bevel);
    float shadow = smoothstepf(-0.2F, 0.08F, beyond_disc(point, 0.06F, 0.09F, 0.57F));
    coat(point, coverage(point, pool), pool_grey * (1 - 0.28F * shadow));
    float gleam = fabsf(pool + 0.15F) - 0.035F * smoothstepf(0.21F, 0.29F, lit) + 0.012F;
    coat(point, 0.75F * coverage(point, gleam) * smoothstepf(0.17F, 0.27F, lit), 1);
}

static void paint_ripples(struct point *point)
{
    for (int i = 0; i < 2; i++)
        coat(point,
             0.5F * coverage(point, fabsf(beyond_disc(point, 0.03F, 0.04F, 0.12F + 0.19F * i)) - 0.016F),
             0.4F);
}

static void paint_seal(struct point *point, const struct seal_face *seal)
{
    lay_slab(point, beyond_slab(point, (struct vec2){0.84F, 0.84F}, 0.1F), paper_grey);
    float scale = SEAL_FACE_SIZE / 1.66F;
    struct vec2 on_face =
        vec2_along((struct vec2){SEAL_FACE_SIZE / 2.0F, SEAL_FACE_SIZE / 2.0F}, point->at, scale);
    struct box box = box_near(on_face, 0.3F * scale * point->pixel, (struct vec2){1, 1});
    float area = (box.right - box.left) * (box.bottom - box.top);
    box = box_clip(box, SEAL_FACE_SIZE, SEAL_FACE_SIZE);
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++)
            point->cinnabar += seal->relief[y][x] * (0.93F + 0.05F * point->grain) / (UINT8_MAX * area);
    }
}

static void paint_breath(struct point *point)
{
    lay_slab(point, beyond_disc(point, 0, 0, 0.85F), paper_grey);
    draw_wisp(point, -0.55F, 0.45F, -0.34F);
    draw_wisp(point, -0.7F, 0.72F, 0);
    draw_wisp(point, -0.45F, 0.58F, 0.34F);
}

/* A leaf of paper with marbling on it. */
static void paint_print(struct point *point)
{
    lay_slab(point, beyond_slab(point, (struct vec2){0.7F, 0.86F}, 0.04F), paper_grey);
    struct point stirred = *point;
    stirred.at.x += 0.1F * sinf(5 * point->at.y);
    for (int i = 0; i < 3; i++)
        draw_line(point, beyond_disc(&stirred, 0, 0, 0.1F + 0.21F * i), 0.05F - 0.012F * i);
}

/* A phone, with mountains and a red sun on it. */
static void paint_keep(struct point *point)
{
    float body = beyond_slab(point, (struct vec2){0.52F, 0.86F}, 0.16F);
    lay_slab(point, body, paper_grey);
    float ridge = fminf(1.7F * fabsf(point->at.x + 0.14F) - 0.14F, 1.5F * fabsf(point->at.x - 0.26F) + 0.1F);
    coat(point,
         coverage(point, fmaxf((ridge - point->at.y) / 2, body)) * (1 - smoothstepf(0, 0.66F, point->at.y)),
         ink_grey);
    draw_line(point, body + 0.045F, 0.045F);
    point->cinnabar = coverage(point, beyond_disc(point, 0.16F, -0.42F, 0.13F));
}

/* Drawn in one breath, from the top: full where it lands and dry where it ends. */
static void paint_ring(struct point *point)
{
    point->turn = fmodf(atan2f(point->at.x, -point->at.y) / (2 * PI) + 1, 1);
    float half_width = 0.062F * smoothstepf(0, 0.02F, point->turn) * (1 - 0.6F * point->turn) *
                       (1 - smoothstepf(0.93F, 0.99F, point->turn));
    float outside = fabsf(beyond_slab(point, (struct vec2){0.87F, 0.9F}, 0.68F)) - half_width;
    point->cover =
        coverage(point, outside) * smoothstepf(0, 0.015F, half_width) * (0.92F + 0.08F * point->grain);
    point->cinnabar = 1;
}

static void paint_point(struct point *point, enum well face, const struct seal_face *seal)
{
    static const float pool_greys[] = {[WELL_DENSE] = 0.03F, [WELL_LIGHT] = 0.6F, [WELL_WATER] = 0.97F};
    static void (*const painters[])(struct point *) = {
        [WELL_WATER] = paint_ripples, [WELL_BREATH] = paint_breath, [WELL_PRINT] = paint_print,
        [WELL_KEEP] = paint_keep,     [FACE_RING] = paint_ring,
    };
    if (face < LENGTH(pool_greys))
        paint_inkstone(point, pool_greys[face]);
    if (face == WELL_SEAL)
        paint_seal(point, seal);
    if (painters[face])
        painters[face](point);
}

static uint8_t to_byte(float share)
{
    return (uint8_t)lroundf(UINT8_MAX * clampf(share, 0, 1));
}

void face_paint(struct face_texel *texels, int side, enum well face, const struct seal_face *seal)
{
    struct random random = random_seeded(face, 0);
    float pixel = 2.0F / (side - 1);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            struct point point = {
                {x * pixel - 1, y * pixel - 1}, pixel, 0.5F * random_bell(&random), .grey = 0.2F};
            paint_point(&point, face, seal);
            *texels++ = (struct face_texel){to_byte(point.grey), to_byte(point.cinnabar), to_byte(point.turn),
                                            to_byte(point.cover)};
        }
    }
}

int face_paint_code(struct face_texel *texels, const char *text)
{
    enum { MARGIN = 5 }; /* modules: the quiet four that a reader needs, and a frame */
    QRcode *code = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
    if (!code)
        return 0;
    int module_px = FACE_SIDE_LIMIT / (code->width + 2 * MARGIN);
    int side = module_px * (code->width + 2 * MARGIN);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            unsigned column = x / module_px - MARGIN;
            unsigned row = y / module_px - MARGIN;
            bool is_dark = column < (unsigned)code->width && row < (unsigned)code->width &&
                           code->data[row * code->width + column] & 1;
            bool is_frame = fminf(fminf(x, y), side - 1 - fmaxf(x, y)) < 0.6F * module_px;
            *texels++ =
                (struct face_texel){to_byte(is_dark ? ink_grey : 0.97F), to_byte(is_frame), 0, UINT8_MAX};
        }
    }
    QRcode_free(code);
    return side;
}
