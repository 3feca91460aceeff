/* Lays the ink that fixes at once, at the picture's resolution: this keeps hairs and footprints sharp. */
#define SOFTENS
#include "shaders/footprint.glsl"

layout(binding = IMAGE_STAIN, r32ui) uniform uimage2D stain;

void main()
{
    ivec2 at = touched_point();
    if (!is_within(at, textureSize(paper_texture, 0)))
        return;
    vec2 at_mm = (vec2(at) + 0.5) * params.pixel_mm;
    Paper paper = unpack_paper(texelFetch(paper_texture, at, 0));
    float ragged_mm = clamp(0.03 * paper.tooth + 0.05 * paper.mottle + 0.035 * paper.fibre, -FOOTPRINT_RAGGED_MM,
                            FOOTPRINT_RAGGED_MM);
    /* The paper's grain picks among the nearest cells, so that their edges do not show. */
    vec2 in_cells = at_mm / params.cell_mm + 0.35 * vec2(paper.mottle, paper.tooth);
    uvec4 texel = texelFetch(flow, clamp(ivec2(in_cells), ivec2(0), ivec2(params.width, params.height) - 1), 0);

    vec2 ink = unpack_pair(imageLoad(stain, at).x);
    uvec3 waiting = reaching_dabs();
    do {
        int index = take_dab(waiting);
        Footprint print = footprint(index, at_mm, 2.0 * params.pixel_mm.x, ragged_mm, paper.tooth);
        float streaks = max(1.0 + print.hairs, 0.2);
        vec2 coat = print.ink * print.staining * (acceptance(index, texel) * streaks * float(INK_QUANTA));
        vec2 laid = coat * print.fresh;
        /* A swelling tip goes back over its own trail, where a second coat would show as a ring. */
        ink += roundEven(print.behind ? clamp(coat - 1.25 * ink, vec2(0), laid) : laid);
    } while (waiting != uvec3(0));
    imageStore(stain, at, uvec4(pack_pair(ink)));
}
