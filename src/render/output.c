#include "render/output.h"

struct vec2 output_sheet_share(const struct output *output, struct vec2 sheet_mm)
{
    bool sideways = output->rotation_deg % 180 != 0;
    struct vec2 share = {(sideways ? sheet_mm.y : sheet_mm.x) / output->width_px,
                         (sideways ? sheet_mm.x : sheet_mm.y) / output->height_px};
    return vec2_scale(share, 1 / fmaxf(share.x, share.y));
}

struct affine output_unturn(int rotation_deg)
{
    static const struct affine turns[] = {
        {1, 0, 0, 1, {0, 0}},
        {0, 1, -1, 0, {0, 1}},
        {-1, 0, 0, -1, {1, 1}},
        {0, -1, 1, 0, {1, 0}},
    };
    return turns[rotation_deg / 90];
}

struct affine output_to_sheet(const struct output *output, struct vec2 sheet_mm)
{
    struct vec2 share = output_sheet_share(output, sheet_mm);
    struct affine turn = output_unturn(output->rotation_deg);
    struct vec2 origin = affine_apply(&turn, (struct vec2){0.5F - 0.5F / share.x, 0.5F - 0.5F / share.y});
    return (struct affine){turn.xx * sheet_mm.x / share.x,
                           turn.xy * sheet_mm.x / share.y,
                           turn.yx * sheet_mm.y / share.x,
                           turn.yy * sheet_mm.y / share.y,
                           {origin.x * sheet_mm.x, origin.y * sheet_mm.y}};
}

struct vec2 output_place_of(const struct affine *to_sheet, struct vec2 at_mm)
{
    struct vec2 from_corner_mm = vec2_sub(at_mm, to_sheet->offset);
    struct vec2 right = {to_sheet->xx, to_sheet->yx};
    struct vec2 down = {to_sheet->xy, to_sheet->yy};
    return (struct vec2){vec2_dot(from_corner_mm, right) / vec2_dot(right, right),
                         vec2_dot(from_corner_mm, down) / vec2_dot(down, down)};
}
