/* The pressure's equation on every level: the sum over a cell's faces of open * (own - neighbour) is its inflow. */
#include "shaders/basin_layout.h"

struct Equation {
    float inflow;
    uint open;   /* a byte for each face: left, top, right, bottom */
    float water; /* finest cells */
};

#ifndef EQUATION_ACCESS
#define EQUATION_ACCESS
#endif

layout(std140, binding = BLOCK_PARAMS) uniform Params { solver_params params; };
layout(std430, binding = BASIN_BUFFER_EQUATIONS) EQUATION_ACCESS buffer Equations { uvec4 equations[]; };
layout(std430, binding = BASIN_BUFFER_PRESSURE) buffer Pressure { float mean_inflow; float pressure[]; };

bool is_on(solver_level level, ivec2 at)
{
    return uint(at.x) < uint(level.width) && uint(at.y) < uint(level.height);
}

/* Of the nearest cell, for one beyond the walls. */
int index_on(solver_level level, ivec2 at)
{
    at = clamp(at, ivec2(0), ivec2(level.width, level.height) - 1);
    return level.first + at.y * level.width + at.x;
}

ivec4 indices_around(solver_level level, ivec2 at)
{
    return ivec4(index_on(level, at - ivec2(1, 0)), index_on(level, at - ivec2(0, 1)),
                 index_on(level, at + ivec2(1, 0)), index_on(level, at + ivec2(0, 1)));
}

Equation if_on(solver_level level, ivec2 at, Equation equation)
{
    bool on = is_on(level, at);
    return Equation(on ? equation.inflow : 0.0, on ? equation.open : 0u, on ? equation.water : 0.0);
}

Equation stored_equation(int index)
{
    uvec4 words = equations[index];
    return Equation(uintBitsToFloat(words.x), words.z, uintBitsToFloat(words.y));
}

Equation equation_at(solver_level level, ivec2 at)
{
    return if_on(level, at, stored_equation(index_on(level, at)));
}

/* Four cells, in rows, as one. */
Equation merged(Equation a, Equation b, Equation c, Equation d)
{
    vec4 open_a = unpackUnorm4x8(a.open), open_b = unpackUnorm4x8(b.open);
    vec4 open_c = unpackUnorm4x8(c.open), open_d = unpackUnorm4x8(d.open);
    vec4 open = 0.5 * (vec4(open_a.xy, open_d.zw) + vec4(open_c.x, open_b.yz, open_c.w));
    return Equation(a.inflow + b.inflow + c.inflow + d.inflow, packUnorm4x8(open),
                    a.water + b.water + c.water + d.water);
}

/* One cell's pressure as four, in rows. It slopes only through faces that are open. */
vec4 divided(float own, vec4 around, uint open)
{
    vec4 rise = 0.25 * unpackUnorm4x8(open) * (around - own);
    return own + rise.xzxz + rise.yyww;
}

/* The middle turns overshoot, to hurry broad errors away. The last holds back, to share what is left between the colours. */
float relaxed(float own, vec4 around, float inflow, uint open_bytes, int turn)
{
    float share = turn == 0 ? 1.0 : turn < SOLVER_HALF_SWEEPS - 1 ? 1.3 : 0.8;
    vec4 open = unpackUnorm4x8(open_bytes);
    float all_open = open.x + open.y + open.z + open.w;
    return all_open > 0.0 ? own + share * (inflow + dot(open, around - own)) * (1.0 / all_open) : own;
}
