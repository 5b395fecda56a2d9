//! Finds the outline of a mesh, from which its soft edge hangs.

const SIDE_BITS: u32 = 22;
const VERTEX_BITS: u32 = 21;
const _: () = assert!(quadrille_scene::MAX_MESH_SIZE * 3 <= 1 << SIDE_BITS);

/// A side that only one triangle has.
#[derive(Clone, Copy)]
pub(super) struct Side {
    /// Side `3 * triangle + corner` runs from that corner to the next.
    number: u32,
    /// Whether the triangle's third vertex is on the outline too, so that the mesh is no thicker here than it is.
    pub spans_mesh: bool,
}

impl Side {
    pub fn triangle(self) -> u32 {
        self.number / 3
    }

    /// Its two ends, and the third vertex.
    #[inline(always)]
    pub fn vertices(self, triangles: &[[u32; 3]]) -> [u32; 3] {
        [0, 1, 2].map(|step| triangles[self.triangle() as usize][(self.number as usize + step) % 3])
    }
}

#[derive(Default)]
pub(super) struct RimFinder {
    /// Each is a side's lower vertex, its higher one and its number.
    keys: Vec<u64>,
    numbers: Vec<u64>,
    /// By vertex.
    is_outer: Vec<bool>,
}

impl RimFinder {
    /// Lists the outline in the order of its triangles.
    pub fn find(&mut self, triangles: &[[u32; 3]], vertices: usize, rim: &mut Vec<Side>) {
        let side = |number: u64| Side { number: number as u32, spans_mesh: false };
        self.keys.clear();
        self.keys.extend((0..triangles.len() as u64 * 3).map(|number| {
            let [start, end, _] = side(number).vertices(triangles).map(u64::from);
            (start.min(end) << VERTEX_BITS | start.max(end)) << SIDE_BITS | number
        }));
        self.keys.sort_unstable();
        let alike = self.keys.chunk_by(|a, b| a >> SIDE_BITS == b >> SIDE_BITS);
        self.numbers.clear();
        self.numbers.extend(alike.filter(|keys| keys.len() == 1).map(|keys| keys[0] % (1 << SIDE_BITS)));
        self.numbers.sort_unstable();

        rim.clear();
        rim.extend(self.numbers.iter().copied().map(side));
        self.is_outer.clear();
        self.is_outer.resize(vertices, false);
        for [start, end, _] in rim.iter().map(|side| side.vertices(triangles)) {
            (self.is_outer[start as usize], self.is_outer[end as usize]) = (true, true);
        }
        for side in rim {
            side.spans_mesh = self.is_outer[side.vertices(triangles)[2] as usize];
        }
    }
}
