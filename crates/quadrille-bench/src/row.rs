//! The result of one engine at one scene, in the form that the browser benchmark also writes.

use serde::Serialize;

use crate::{engines::Contender, scenes::Scene, turn::Measurement};

#[derive(Serialize)]
pub struct Row {
    scene: String,
    engine: &'static str,
    interface: &'static str,
    backend: &'static str,
    cpu_ms: f64,
    cpu_p95_ms: f64,
    frame_ms: f64,
    build_ms: f64,
    draws: Option<u64>,
    passes: Option<u64>,
    reentries: Option<u64>,
    upload_bytes: Option<u64>,
    memory_bytes: f64,
}

impl Row {
    pub fn new(scene: &Scene, contender: &Contender, turns: &[Measurement]) -> Self {
        let samples = || turns.iter().flat_map(|turn| &turn.samples);
        let counts = turns.last().and_then(|turn| turn.counts);
        Self {
            scene: scene.name.clone(),
            engine: contender.engine,
            interface: "rust",
            backend: contender.backend,
            cpu_ms: percentile(samples().map(|sample| sample.cpu_ms), 50),
            cpu_p95_ms: percentile(samples().map(|sample| sample.cpu_ms), 95),
            frame_ms: percentile(samples().map(|sample| sample.frame_ms), 50),
            build_ms: percentile(turns.iter().map(|turn| turn.build_ms), 50),
            draws: counts.map(|counts| counts.draws),
            passes: counts.map(|counts| counts.passes),
            reentries: counts.map(|counts| counts.reentries),
            upload_bytes: counts.map(|counts| counts.upload_bytes),
            memory_bytes: percentile(turns.iter().map(|turn| turn.memory_bytes as f64), 50),
        }
    }
}

/// By nearest rank.
fn percentile(values: impl Iterator<Item = f64>, percent: usize) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100) - 1]
}

/// The bare times, with ratios to macroquad. `cargo xtask bench` also judges them against the targets.
pub fn print_table(rows: &[Row]) {
    println!("{:20} {:10} {:7}    cpu ms    p95 ms  frame ms    cpu ×  frame ×", "scene", "engine", "on");
    for row @ Row { scene, engine, backend, cpu_ms, cpu_p95_ms, frame_ms, .. } in rows {
        let peer = rows.iter().find(|peer| peer.scene == row.scene && peer.engine == "macroquad");
        let ratios = peer
            .map(|peer| format!("{:8.1} {:8.1}", peer.cpu_ms / cpu_ms, peer.frame_ms / frame_ms))
            .unwrap_or_default();
        println!("{scene:20} {engine:10} {backend:7} {cpu_ms:9.2} {cpu_p95_ms:9.2} {frame_ms:9.2} {ratios}");
    }
}
