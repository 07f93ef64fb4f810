// Deferred or not, the ground is coloured by the same code.
#include "ground.frag"
