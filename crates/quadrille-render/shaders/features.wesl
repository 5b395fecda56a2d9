// What a lit shader has to do. `chain` is only a stand-in: the planner puts in its place one that sets `the_features` to a
// constant, and the compiler then drops the rest. `lighting/shaders.rs` has the same bits.

const NORMAL_MAPS = 1u;
const SPECULAR_MAPS = 2u;
const EMISSIVE_MAPS = 4u;
const BEAMS = 8u;
const SHADOWS = 16u;
const SELF_SHADOWS = 32u;
const CONES = 64u;

var<private> the_features: u32;

fn needs(feature: u32) -> bool {
    return (the_features & feature) != 0u;
}

@if(!material) fn chain() {
    the_features = 0u;
}
