#define WITH_AIR
#include "shaders/present.vert"
