/* Turns paper, ink and water into the picture: sRGB, with how damp the sheet is in alpha. */
#include "shaders/dither.glsl"
#include "shaders/picture.glsl"

layout(binding = SAMPLER_NOISE) uniform sampler2D noise;

float streaks_along(vec2 at_mm, float angle)
{
    const vec2 STREAK_MM = vec2(4.0, 0.42);
    vec2 way = vec2(cos(angle), sin(angle));
    vec2 turned = vec2(dot(at_mm, way), at_mm.y * way.x - at_mm.x * way.y);
    vec2 uv = turned / (STREAK_MM * float(NOISE_SIZE));
    return textureLod(noise, uv, 0.0).w - 0.5;
}

/* Noise drawn out along the way that the ink ran, blended from the nearest two of a fixed fan of directions. */
float streaks(vec2 at_mm, vec2 slope)
{
    const float FAN = 3.14159265 / 10.0;
    float turn = atan(slope.y, slope.x) / FAN, first = floor(turn), share = turn - first;
    return sqrt(1.0 - share) * streaks_along(at_mm, first * FAN) +
           sqrt(share) * streaks_along(at_mm, (first + 1.0) * FAN);
}

/*
 * The ink in the lattice, with the detail that is too fine for it. Each pixel is pushed towards the palest or the
 * darkest ink near it: by which it is nearer, which turns a blurred step into a front, and by the paper's grain.
 */
vec2 bled_depth(vec2 uv, vec4 wet, vec2 at_mm, Paper paper)
{
    vec2 centre = wet.xy;
    vec2 reach = 0.8 * params.cell_uv, aslant = vec2(reach.x, -reach.y);
    vec2 a = textureLod(wash, uv - reach, 0.0).xy, b = textureLod(wash, uv + reach, 0.0).xy;
    vec2 c = textureLod(wash, uv - aslant, 0.0).xy, d = textureLod(wash, uv + aslant, 0.0).xy;
    vec2 smoothed = 0.5 * centre + 0.125 * (a + b + c + d);
    vec2 palest = min(min(min(a, b), min(c, d)), centre), darkest = max(max(max(a, b), max(c, d)), centre);
    vec2 range = darkest - palest;

    float grain = 0.07 * (paper.tooth + paper.fibre + paper.mottle);
    vec2 nudged = smoothed + range * vec2(grain, 0.6 * grain);
    vec2 middle = 0.5 * (palest + darkest);
    vec2 root = clamp(middle + (nudged - middle) * (1.0 + vec2(1.6, 0.6) * params.edge), palest, darkest);
    float feathering = min(4.0 * range.x, 0.75 * root.x) * mix(0.2, 1.0, wet.w);
    if (feathering > 0.004)
        root.x += feathering * streaks(at_mm, vec2(b.x - a.x + d.x - c.x, b.x - a.x - d.x + c.x) + 1e-6);
    return root * root;
}

/* The straight toe of sRGB is left out: no ink is that black. */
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
    vec2 pixel = vec2(at) + 0.5;
    vec2 uv = pixel * params.pixel_uv + params.warp_uv * vec2(paper.tooth, paper.mottle);
    vec4 wet = textureLod(wash, uv, 0.0);
    vec2 depths = bled_depth(uv, wet, pixel * params.pixel_mm, paper) + stain_at(at);

    float fibre = min(paper.fibre, 2.0);
    float grain = params.grain * (paper.tooth + 0.5 * paper.mottle) - params.fibre_paleness * fibre;
    float depth = depths.x * max(1.0 + grain, 0.2) + depths.y * (1.0 + 0.4 * grain - 0.03 * paper.shade);

    float damp = smoothstep(0.0, 0.6, wet.z);
    vec3 sheet = vec3(params.paper_r, params.paper_g, params.paper_b) * (1.0 + 0.028 * paper.shade);
    vec3 through = exp(-depth * vec3(params.ink_r, params.ink_g, params.ink_b) - damp * vec3(0.13, 0.14, 0.16));
    float black = (0.007 + 0.0007 * fibre - 0.0009 * paper.tooth) * (1.0 - 0.35 * damp);
    vec3 linear = mix(vec3(max(black, 0.0032)), sheet, through);
    imageStore(picture, at, vec4(encode(linear) + dither(vec2(at)), damp));
}
