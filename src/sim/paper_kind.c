#include "sim/paper_kind.h"

static const struct paper_traits kinds[] = {
    [PAPER_RAW] =
        {
            .colour = {0.885F, 0.86F, 0.79F},
            .fibre_mm = 2.6F,
            .fibre_alignment = 0.25F,
            .strands_per_cm2 = 0.5F,
            .specks_per_dm2 = 5,
            .cloudiness = 1,
            .laid_lines = 1,
            .grain = 0.1F,
            .fibre_paleness = 0.04F,
            .diffusion_mm2_s = 10,
            .fibre_wicking = 1,
            .pin = 0.5F,
            .seep_s = 0.12F,
            .stain_share = {0.3F, 0.17F},
            .mobility = {0.62F, 0.7F},
            .settling_s = {14, 14},
        },
    [PAPER_HALF_SIZED] =
        {
            .colour = {0.88F, 0.84F, 0.745F},
            .fibre_mm = 2.4F,
            .fibre_alignment = 0.25F,
            .strands_per_cm2 = 0.3F,
            .specks_per_dm2 = 4,
            .cloudiness = 0.8F,
            .laid_lines = 1.3F,
            .grain = 0.07F,
            .fibre_paleness = 0.035F,
            .diffusion_mm2_s = 2,
            .fibre_wicking = 0.8F,
            .pin = 0.66F,
            .seep_s = 0.6F,
            .stain_share = {0.4F, 0.28F},
            .mobility = {0.74F, 0.8F},
            .settling_s = {14, 14},
        },
    [PAPER_SIZED] =
        {
            .colour = {0.9F, 0.885F, 0.835F},
            .fibre_mm = 2,
            .fibre_alignment = 0.25F,
            .strands_per_cm2 = 0.1F,
            .specks_per_dm2 = 2,
            .cloudiness = 0.55F,
            .laid_lines = 0.7F,
            .grain = 0.04F,
            .fibre_paleness = 0.025F,
            .diffusion_mm2_s = 0.6F,
            .fibre_wicking = 0.4F,
            .pin = 1.28F,
            .seep_s = 25,
            .rim_mm = 1.6F,
            .mixing_mm2_s = 0.09F,
            .stain_share = {0.55F, 0.5F},
            .mobility = {1, 1},
            .settling_s = {30, 30},
        },
    [PAPER_BARK] =
        {
            .colour = {0.8F, 0.725F, 0.57F},
            .fibre_mm = 8,
            .fibre_alignment = 0.1F,
            .strands_per_cm2 = 3,
            .specks_per_dm2 = 28,
            .cloudiness = 1.5F,
            .laid_lines = 0.3F,
            .grain = 0.1F,
            .fibre_paleness = 0.09F,
            .diffusion_mm2_s = 4.5F,
            .fibre_wicking = 2.2F,
            .pin = 0.56F,
            .seep_s = 0.25F,
            .stain_share = {0.3F, 0.2F},
            .mobility = {0.78F, 0.83F},
            .settling_s = {12, 12},
        },
};

const struct paper_traits *paper_traits_of(enum paper_kind kind)
{
    return &kinds[kind];
}
