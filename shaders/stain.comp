/* Lays the ink that fixes at once, at the picture's resolution: this keeps hairs and footprints sharp. */
#include "shaders/footprint.glsl"

layout(binding = IMAGE_STAIN, r32ui) uniform uimage2D stain;

void main()
{
    ivec2 at = touched_point();
    if (any(greaterThanEqual(at, textureSize(paper_texture, 0))))
        return;
    vec2 at_mm = (vec2(at) + 0.5) * params.pixel_mm;
    Paper paper = unpack_paper(texelFetch(paper_texture, at, 0));
    float ragged_mm = params.edge_mm * (0.3 * paper.tooth + 0.8 * paper.mottle + 0.4 * paper.fibre);

    vec2 in_cells = clamp(at_mm / params.cell_mm - 0.5 + 0.3 * vec2(paper.mottle, paper.tooth), vec2(0),
                          vec2(params.width, params.height) - 1.001);
    ivec2 corner = ivec2(in_cells);
    vec2 between = in_cells - vec2(corner);
    uvec4 top_left = texelFetch(flow, corner, 0), top_right = texelFetch(flow, corner + ivec2(1, 0), 0);
    uvec4 low_left = texelFetch(flow, corner + ivec2(0, 1), 0), low_right = texelFetch(flow, corner + 1, 0);

    vec2 ink = vec2(unpack_pair(imageLoad(stain, at).x));
    uvec3 waiting = tile_words[gl_WorkGroupID.y].yzw;
    int index;
    while (take_dab(waiting, index)) {
        Footprint print = footprint(index, at_mm, 2.0 * params.pixel_mm.x, ragged_mm, paper.tooth, 1.9);
        float taken = mix(mix(acceptance(index, top_left), acceptance(index, top_right), between.x),
                          mix(acceptance(index, low_left), acceptance(index, low_right), between.x), between.y);
        float streaks = max(1.0 + 0.22 * print.hairs, 0.2);
        vec2 coat = print.ink * print.staining * (taken * streaks * float(INK_QUANTA));
        vec2 laid = coat * print.fresh;
        /* A swelling tip goes back over its own trail, where a second coat would show as a ring. */
        ink += roundEven(print.behind ? clamp(coat - ink, vec2(0), laid) : laid);
    }
    imageStore(stain, at, uvec4(pack_pair(ink)));
}
