/* Turns paper, ink and water into the picture: sRGB, with how deeply it breathes in alpha. */
#include "shaders/picture.glsl"
#include "shaders/seal_layout.h"

layout(binding = SAMPLER_NOISE) uniform mediump sampler2D noise;
layout(binding = SAMPLER_SEALS) uniform usampler2D seals;

/* Noise drawn out along the way that the ink ran. Only a fixed fan of ways keeps its streaks unbroken. */
float streaks(vec2 pixel, vec2 slope, float jitter)
{
    const vec2 STREAK_MM = vec2(3.8, 0.42);
    const float FAN = 3.0;
    bool steep = abs(slope.y) > abs(slope.x);
    slope = steep ? slope.yx : slope;
    pixel = steep ? pixel.yx : pixel;
    float shear = roundEven(FAN * slope.y / (slope.x + 1e-6) + jitter) / FAN;
    vec2 sheared = vec2(pixel.x, pixel.y - shear * pixel.x);
    return textureLod(noise, sheared * (params.pixel_mm / (STREAK_MM * float(NOISE_SIZE))), 0.0).w - 0.5;
}

/*
 * The ink in the lattice, with the detail that is too fine for it. Each pixel is pushed towards the palest or the
 * darkest ink near it: by which it is nearer, which turns a blurred step into a front, and by the paper's grain.
 */
vec2 bled_depth(vec2 pixel, vec2 uv, vec4 wet, Paper paper)
{
    vec2 reach = 0.8 * params.cell_uv, low = uv - reach, high = uv + reach;
    vec2 a = textureLod(wash, low, 0.0).xy, b = textureLod(wash, high, 0.0).xy;
    vec2 c = textureLod(wash, vec2(low.x, high.y), 0.0).xy, d = textureLod(wash, vec2(high.x, low.y), 0.0).xy;
    vec2 palest = min(min(min(a, b), min(c, d)), wet.xy), darkest = max(max(max(a, b), max(c, d)), wet.xy);
    vec2 range = darkest - palest, middle = palest + 0.5 * range;
    vec2 smoothed = 0.6 * wet.xy + 0.1 * (a + b + c + d);

    vec2 grain = vec2(0.075, 0.045) * (paper.tooth + paper.fibre);
    vec2 root = clamp(middle + (smoothed + range * grain - middle) * params.sharpness, palest, darkest);
    float feathering = min(8.0 * range.x, 0.75 * root.x) * (0.2 + 0.8 * wet.w);
    float falling = b.x - a.x, rising = d.x - c.x;
    if (feathering > 0.004)
        root.x += feathering * streaks(pixel, vec2(falling + rising, falling - rising), 0.2 * paper.mottle);
    return root * root;
}

vec4 colour_at(ivec2 at)
{
    Paper paper = unpack_paper(texelFetch(paper_texture, at, 0));
    vec2 pixel = vec2(at) + 0.5;
    vec2 uv = pixel * params.pixel_uv + 0.07 * params.cell_uv * vec2(paper.tooth, paper.mottle);
    vec4 wet = textureLod(wash, uv, 0.0);
    vec2 depths = bled_depth(pixel, uv, wet, paper) + stain_at(at);

    float fibre = min(paper.fibre, 2.0);
    float grain = params.grain * (paper.tooth + 0.5 * paper.mottle) - params.fibre_paleness * fibre;
    float damp = min(1.7 * wet.z, 1.0);
    float depth = depths.x * max(1.0 + grain, 0.2) + depths.y * (1.0 + 0.4 * grain - 0.03 * paper.shade) +
                  0.14 * damp - 0.028 * paper.shade;

    /* In linear light. Hardly anything is black enough for the straight toe of sRGB. */
    float black = exp2(0.5 * paper.shade + 0.16 * fibre - 0.24 * paper.tooth - 0.35 * damp - 7.15);
    float grey = 1.055 * pow(black + (params.paper_light - 0.007) * exp(-depth), 1.0 / 2.4) - 0.055;
    vec3 hue = vec3(params.paper_r, 1.0, params.paper_b) + vec3(params.tint_r, 0.0, params.tint_b) * max(0.93 - grey, 0.0);

    vec3 colour = grey * hue;
#ifdef WITH_SEALS
    /* The paste lies on top, and black ink shows through it. */
    const vec3 CINNABAR = vec3(CINNABAR_SRGB);
    float paste = unpack_pair(texelFetch(seals, at, 0).x).x / float(INK_QUANTA);
    colour = mix(colour, CINNABAR * (0.72 + 0.3 * grey), paste * (0.6 + 0.42 * grey));
#endif

    /* The tooth is white noise to the eye, so it dithers both the picture and the breath. */
    return vec4(colour + 0.0012 * paper.tooth, 0.28 + 0.56 * damp + 0.04 * paper.tooth);
}
