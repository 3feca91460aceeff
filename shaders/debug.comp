/* Shows one field plainly, in place of the picture. */
#include "shaders/cell.glsl"
#include "shaders/picture.glsl"

layout(binding = SAMPLER_FLOW) uniform usampler2D flow;
layout(binding = SAMPLER_TILES) uniform usampler2D active_tiles;

/* Grey is still; red rises with motion to the right and green with motion down. Blue is a stroke's push. */
vec3 show_velocity(Cell cell)
{
    vec2 push = cell.surface > 0.0 ? cell.push / float(PUSH_QUANTA) : vec2(0);
    vec2 motion = cell.momentum / (0.03 * SOAKED) + push;
    return vec3(0.5 + 0.5 * motion, 0.5 + 0.5 * length(push));
}

vec3 show_tiles(ivec2 cell, float rho)
{
    bool is_active = texelFetch(active_tiles, cell / TILE, 0).x != 0u;
    bool on_border = any(equal(cell % TILE, ivec2(0)));
    vec3 colour = !is_active ? vec3(1) : on_border ? vec3(0.9, 0.3, 0.2) : vec3(1.0, 0.8, 0.7);
    return rho > 0.0 ? colour * vec3(0.4, 0.6, 1.0) : colour;
}

vec4 colour_at(ivec2 at)
{
    ivec2 at_cell = ivec2((vec2(at) + 0.5) * params.pixel_uv / params.cell_uv);
    Cell cell = unpack_cell(texelFetch(flow, at_cell, 0));
    vec2 root = texelFetch(wash, at_cell, 0).xy;
    vec2 ink = (root * root + stain_at(at)) / ABSORBANCE;

    vec3 colour;
    if (params.view == DEBUG_VELOCITY)
        colour = show_velocity(cell);
    else if (params.view == DEBUG_WATER)
        colour = exp(-(cell.rho * vec3(2.0, 0.9, 0.1) + cell.surface * vec3(0.1, 1.5, 0.3)) / SOAKED);
    else if (params.view == DEBUG_DENSE)
        colour = vec3(exp(-3.0 * ink.x));
    else if (params.view == DEBUG_LIGHT)
        colour = vec3(exp(-3.0 * ink.y));
    else if (params.view == DEBUG_PAPER)
        colour = vec3(cell.pin / float(PIN_QUANTA), cell.pass / float(PASS_QUANTA), texelFetch(paper_texture, at, 0).x);
    else
        colour = show_tiles(at_cell, cell.rho);
    return vec4(colour, 0.0);
}
