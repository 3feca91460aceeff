/* Turns paper, ink and water into the picture: sRGB, with how damp the sheet is in alpha. */
#include "shaders/dither.glsl"
#include "shaders/picture.glsl"

const vec2 ABSORBANCE = vec2(DENSE_ABSORBANCE, LIGHT_ABSORBANCE);

/* Within a third of a level of sRGB, and much cheaper than its power. */
vec3 encode(vec3 linear)
{
    return 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
}

void main()
{
    ivec2 at = listed_pixel();
    if (any(greaterThanEqual(at, textureSize(paper_texture, 0))))
        return;
    Paper paper = unpack_paper(texelFetch(paper_texture, at, 0));
    vec2 uv = (vec2(at) + 0.5) * params.pixel_uv;
    vec4 wet = textureLod(wash, uv + params.warp_uv * vec2(paper.tooth, paper.mottle), 0.0);

    vec2 bled = wet.xy * ABSORBANCE;
    float total = bled.x + bled.y;
    vec2 depths = bled + stain_at(at) * ABSORBANCE;
    float grain = params.grain * (paper.tooth + 0.6 * paper.mottle);
    float depth = depths.x * max(1.0 + grain - params.fibre_paleness * paper.fibre, 0.2) +
                  depths.y * (1.0 + 0.3 * (grain - params.fibre_paleness * paper.fibre));

    float damp = smoothstep(0.0, 0.6, wet.z);
    vec3 sheet = vec3(params.paper_r, params.paper_g, params.paper_b) * (1.0 + 0.02 * paper.shade);
    vec3 through = exp(-depth * vec3(params.ink_r, params.ink_g, params.ink_b) - damp * vec3(0.13, 0.14, 0.16));
    float black = (0.0075 + 0.0012 * paper.fibre - 0.001 * paper.tooth) * (1.0 - 0.4 * damp);
    vec3 linear = mix(vec3(max(black, 0.0032)), sheet, through);
    imageStore(picture, at, vec4(encode(linear) + dither(vec2(at)), damp));
}
