//! The tests, one file for each subject.

crate::host::subjects![
    batches,
    blending,
    cameras,
    edges,
    edits,
    frames,
    gpu_layers,
    lifetime,
    mistakes,
    order,
    particles,
    placement,
    precision,
    repeats,
    sampling,
    seams,
    snapping,
    targets,
    textures,
    tile_layers,
    tile_routes,
    tints
];
