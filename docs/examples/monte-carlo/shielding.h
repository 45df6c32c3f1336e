/* What the application and the kernel share. */
#ifndef SHIELDING_H
#define SHIELDING_H

#include <tenon/kernel.h>

/* How often, in a unit of length, a particle of this energy is absorbed and is scattered. */
TN_STRUCT(cross_section, (float energy, absorption, scattering;));

/* A beam whose energies are normally distributed, and the shield that it meets. */
TN_STRUCT(experiment, (float mean_energy, energy_spread, thickness;));

#endif
