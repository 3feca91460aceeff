/* Samplers default to lowp, and Mali really computes that in 16 bits. */
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp isampler2D;
precision highp usampler2D;
precision highp image2D;
precision highp iimage2D;
precision highp uimage2D;

#include "shaders/layout.h"
